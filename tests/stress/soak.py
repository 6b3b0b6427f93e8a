#!/usr/bin/env python3
"""Runs the concurrent conformance programs over and over, several at once to load the machine."""
import argparse
import itertools
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "conformance"))
import conformance  # noqa: E402

PROCS = [1, 2, 8, 64]
MODES = [[], ["--stress-preempt"], ["--stress-gc", "20"], ["--stress-gc", "200", "--stress-jit"]]
CHANGERS = [[], [str(HERE / "change_procs.go")]]
FOLDERS = [conformance.HERE / "scheduler", conformance.HERE / "library", conformance.SAMPLES]
OTHERS = [conformance.HERE / "runtime" / "moving_pointers.go"]
# These sleep or compute for long, and would show little for it.
SLOW = {"sleep_sort", "mandelbrot", "garbage", "deep_recursion", "os_processes", "signal_notify"}


def is_suitable(program: Path) -> bool:
    """A program that chooses its own number of Ps depends on that number."""
    source = program.read_text()
    is_concurrent = re.search(r"^\s*go \w|\.Go\(|iter\.Pull", source, re.MULTILINE)
    return bool(is_concurrent) and "GOMAXPROCS" not in source and program.stem not in SLOW


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minigo", type=Path)
    parser.add_argument("programs", nargs="*", type=Path, help="by default, all that are suitable")
    parser.add_argument("--runs", type=int, default=10000)
    parser.add_argument("--jobs", type=int, default=2 * (os.cpu_count() or 1))
    arguments = parser.parse_args()
    programs = [program.resolve() for program in arguments.programs] or [
        program for folder in FOLDERS for program in sorted(folder.glob("*.go"))
        if is_suitable(program)] + OTHERS

    def fails(case) -> bool:
        mode, changer, procs, program = case
        command = ["env", f"GOMAXPROCS={procs}", "GODEBUG=gccheckmark=1",
                   str(arguments.minigo.resolve()), "run", *mode, str(program), *changer]
        faults = conformance.faults(program, conformance.run(command, program.parent))
        if faults:
            print("\n  ".join(["FAIL " + " ".join(command), *faults]), flush=True)
        return bool(faults)

    cases = itertools.cycle(itertools.product(MODES, CHANGERS, PROCS, programs))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failed = sum(pool.map(fails, itertools.islice(cases, arguments.runs)))
    print(f"{arguments.runs} runs of {len(programs)} programs, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
