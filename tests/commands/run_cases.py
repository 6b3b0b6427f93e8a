#!/usr/bin/env python3
"""Runs command lines in small modules, which must behave as they do under the go command.

A case is one .txt file: a script, then its files, each under a line `-- NAME --`. In the script:

  ok WORDS, fail WORDS       run the command, and give the outcome
  sh COMMAND                 runs a shell command that must succeed; $GO is the command under test
  has PATTERN, lacks PATTERN search the last output
  env NAME=VALUE, cd FOLDER  hold for the lines that follow
  only-minigo                ends the case if the command is go
  # TEXT                     is a comment

$WORK is the case's folder. Run the cases with `go` to see that they expect the right things.
"""
import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def first_fault(command, case, scratch):
    """The first line of the script that does not hold, and the output then; or None."""
    work = scratch / "work"
    script, *files = re.split(r"^-- (.+) --\n", case.read_text(), flags=re.M)
    for name, text in zip(files[::2], files[1::2]):
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_text(text)
    environment = {**os.environ, "GO": command, "GOPROXY": "off", "GOFLAGS": "", "GOWORK": "",
                   "GOENV": "off", "GOMODCACHE": str(scratch / "modules")}
    is_go = Path(command).name == "go"
    if not is_go:
        environment["XDG_CACHE_HOME"] = str(scratch / "cache")
    folder, output = work, ""
    for line in filter(None, script.replace("$WORK", str(work)).splitlines()):
        verb, _, rest = line.partition(" ")
        if verb in ("ok", "fail", "sh"):
            words = ["sh", "-c", rest] if verb == "sh" else [command, *shlex.split(rest)]
            run = subprocess.run(words, cwd=folder, env={**environment, "PWD": str(folder)},
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=300,
                                 stderr=subprocess.STDOUT, text=True, errors="replace")
            output = run.stdout
            if (run.returncode == 0) != (verb != "fail") or run.returncode < 0:
                return f"{line}: exit {run.returncode}\n{output}"
        elif verb in ("has", "lacks"):
            if bool(re.search(rest, output, re.M)) != (verb == "has"):
                return f"{line}\n{output}"
        elif verb == "env":
            name, _, environment[name] = rest.partition("=")
        elif verb == "cd":
            folder = (folder / rest).resolve()
        elif verb == "only-minigo":
            if is_go:
                return None
        elif verb != "#":
            return f"what is {verb}?"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", help="build/minigo, or go")
    parser.add_argument("cases", nargs="+", type=Path)
    arguments = parser.parse_args()
    command = os.path.abspath(shutil.which(arguments.command) or arguments.command)
    failed = 0
    for case in arguments.cases:
        with tempfile.TemporaryDirectory() as scratch:
            if fault := first_fault(command, case, Path(scratch).resolve()):
                failed += 1
                print(f"FAIL {case.stem}: {fault}", flush=True)
    print(f"{len(arguments.cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
