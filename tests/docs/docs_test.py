#!/usr/bin/env python3
"""Runs each minigo command in the code blocks of the README and the docs, and follows each link.

The argument is the folder that holds the binary.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
DEADLOCK, FINDING = 2, 3


def commands(page):
    for block in re.findall(r"^```\w*\n(.*?)^```", page.read_text(), re.M | re.S):
        if not block.startswith("minigo schedule "):  # That is the first line of a file.
            yield from re.findall(r"^(?:\$ )?(minigo (?:[a-z]+|-e)\b.*)", block, re.M)


def expected_code(command):
    if "_bug.go" not in command:
        return 0
    return FINDING if command.startswith("minigo explore") else DEADLOCK


def failures(folder):
    environment = {**os.environ, "PATH": f"{sys.argv[1]}:{os.environ['PATH']}"}
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#: ]+)[)#]", page.read_text()):
            if not (page.parent / target).exists():
                yield f"{page.name} links to {target}, which does not exist"
        for command in commands(page):
            print(command)
            run = subprocess.run(command, shell=True, cwd=folder, env=environment, timeout=120,
                                 stdin=subprocess.DEVNULL, capture_output=True)
            if run.returncode != expected_code(command):
                yield f"{page.name}: `{command}` exited with {run.returncode}: {run.stderr[-300:]}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "tests/tools/explore/bugs", folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "samples", Path(folder, "samples"))
        shutil.copy(ROOT / "tests/tools/debug/testdata/shutdown.go", folder)
        found = list(failures(folder))
    if not any(True for page in PAGES for _ in commands(page)):
        found.append("no command was found")
    print("\n".join(found), file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
