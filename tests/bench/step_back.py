#!/usr/bin/env python3
"""Times the debugger's steps back, ten million turns into a loop, and its run up to there.

The argument is the binary.
"""
import statistics
import subprocess
import sys
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "tools/debug/testdata/long_run.go"
TURNS = "10000000"


def seconds(debugger, command):
    start = time.monotonic()
    print(f'{command}\nprint "done"', file=debugger.stdin, flush=True)
    for line in iter(debugger.stdout.readline, '"done"\n'):
        if not line or "checkpoint" in line:
            print(line or sys.exit("the debugger has ended"), end="")
    return time.monotonic() - start


def main():
    minigo = sys.argv[1]
    start = time.monotonic()
    subprocess.run([minigo, "run", "--seed", "1", "--race", PROGRAM, TURNS], check=True,
                   stdout=subprocess.DEVNULL)
    plain = time.monotonic() - start

    last_line = len(PROGRAM.read_text().splitlines()) - 1
    with subprocess.Popen([minigo, "debug", "--seed", "1", PROGRAM, "--", TURNS], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as debugger:
        forwards = seconds(debugger, f"continue {last_line}")
        print(f"continue: {forwards:.2f} s, {forwards / plain:.1f} times a seeded run")
        for command in "rev next", "rev step", "lastwrite sum":
            times = [1000 * seconds(debugger, command) for _ in range(20)]
            print(f"{command}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        seconds(debugger, "checkpoints")


if __name__ == "__main__":
    main()
