#!/usr/bin/env python3
"""Check one Go program under seeds. The README beside this file says what each check asks."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SEARCHED_SEEDS = 2000
REPEATED_SEEDS = 100
EXIT_CODES = {"deadlock": 2, "livelock": 2, "panic": 2, "leak": 3, "race": 66}


class Run(NamedTuple):
    code: int
    out: bytes
    err: bytes


def run(minigo: Path, program: Path, *words: str) -> Run:
    done = subprocess.run(
        [minigo, *words, program.name],
        cwd=program.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
        check=False,
    )
    return Run(done.returncode, done.stdout, done.stderr)


def check_replay(minigo: Path, program: Path, report: dict) -> str | None:
    finding = report["finding"]
    replay = shlex.split(report["replay"])[1:-1]
    first = run(minigo, program, *replay)
    # A run goes on after a race, and may then panic too.
    if first.code != EXIT_CODES[finding] and not (finding == "race" and b"DATA RACE" in first.err):
        return f"the replay of a {finding} ended otherwise: {first}"
    if b"no longer fits" in first.err:
        return f"the schedule does not fit: {first}"
    return None if first == run(minigo, program, *replay) else "two replays differ"


def check_search(minigo: Path, program: Path, *flags: str) -> str | None:
    rows = (program.parent / "expected.tsv").read_text().splitlines()
    wanted = dict(row.split("\t") for row in rows)[program.name].split(",")
    search = run(minigo, program, "explore", "--json", *flags)
    report = json.loads(search.out)
    finding = report["finding"] or "none"
    if finding not in wanted or search.code != (0 if finding == "none" else 3):
        return f"wanted {' or '.join(wanted)}, and got exit code {search.code} with {report}"
    if finding != "none":
        return check_replay(minigo, program, report)
    is_whole = report["complete"] or report["runs"] == int(flags[1])
    return None if is_whole and report["out_of_steps"] == 0 else f"it is incomplete: {report}"


def check_explore(minigo: Path, program: Path) -> str | None:
    is_slow = program.name == "long_setup_fixed.go"
    return check_search(minigo, program, "--seeds", "20" if is_slow else str(SEARCHED_SEEDS))


def check_save(minigo: Path, program: Path) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        return check_search(minigo, program, "--seeds", str(SEARCHED_SEEDS), f"--save={folder}/s")


def check_exhaustive(minigo: Path, program: Path) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        return check_search(minigo, program, "--exhaustive", "--for=4m", f"--save={folder}/s")


def check_repeat(minigo: Path, program: Path) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "trace.txt"
        for seed in range(1, REPEATED_SEEDS + 1):
            words = ("run", "--seed", str(seed), "--trace", str(trace))
            first = run(minigo, program, *words)
            first_trace = trace.read_bytes()
            if first.code != 0:
                return f"seed {seed} failed: {first}"
            if first != run(minigo, program, *words) or first_trace != trace.read_bytes():
                return f"two runs of seed {seed} differ"
    return None


def check_race(minigo: Path, program: Path) -> str | None:
    is_racy = f"{program.parent.name}/{program.name}" in (HERE / "racy.txt").read_text().split()
    errors = run(minigo, program, "run", "--seed", "1", "--race").err.decode(errors="replace")
    if ("WARNING: DATA RACE" in errors) == is_racy:
        return None
    return "no race was found" if is_racy else errors


def main() -> int:
    checks = {"explore": check_explore, "save": check_save, "exhaustive": check_exhaustive,
              "repeat": check_repeat, "race": check_race}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("minigo", type=Path)
    parser.add_argument("program", type=Path)
    arguments = parser.parse_args()
    fault = checks[arguments.check](arguments.minigo.resolve(), arguments.program.resolve())
    if fault is not None:
        print(fault)
    return 0 if fault is None else 1


if __name__ == "__main__":
    sys.exit(main())
