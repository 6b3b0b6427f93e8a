#!/usr/bin/env python3
"""Writes random Go programs, and compares what minigo and compiled Go print for each.

A seed decides its program, which is valid, ends, and does nothing that the specification leaves
open. Programs are compiled in batches, as the functions of one file, since linking takes Go far
longer than running does.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from generator import source_of

# Nearly all the time goes into Go's compiler, so it is asked for as little as possible.
GO_BUILD = ["go", "build", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w"]
GO_ENVIRONMENT = {**os.environ, "GOGC": "400"}


def outputs_of(command):
    """What each program printed, by its seed."""
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
    return {int(text.split()[0]): text for text in run.stdout.split(b"seed ")[1:]}


def differing_seeds(command, file, wanted):
    """A crash ends the whole batch, so the programs after it get another run."""
    seeds = list(wanted)
    while seeds:
        printed = outputs_of([*command, file, str(seeds[0])])
        last = max(printed, default=seeds[-1])
        yield from (seed for seed in seeds if seed <= last and printed.get(seed) != wanted[seed])
        seeds = [seed for seed in seeds if seed > last]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", nargs="*", help="for example 'build/minigo run'")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--batch", type=int, default=250)
    parser.add_argument("--rounds", type=int, default=1, help="of 64 calls; 100 make code hot")
    parser.add_argument("--print", type=int, metavar="SEED", help="only print this program")
    arguments = parser.parse_args()
    if arguments.print is not None:
        print(source_of([arguments.print], arguments.rounds))
        return 0
    if not arguments.commands:
        parser.error("name a command that runs a Go file")

    end, different = arguments.first + arguments.count, set()
    with tempfile.TemporaryDirectory() as folder:
        file, compiled = Path(folder, "random.go"), Path(folder, "compiled")
        for first in range(arguments.first, end, arguments.batch):
            seeds = range(first, min(first + arguments.batch, end))
            file.write_text(source_of(seeds, arguments.rounds), encoding="utf-8")
            subprocess.run([*GO_BUILD, "-o", compiled, file], env=GO_ENVIRONMENT, check=True)
            wanted = outputs_of([compiled])
            if list(wanted) != list(seeds):
                sys.exit(f"the program of seed {max(wanted, default=first)} ends Go's own run")
            for command in arguments.commands:
                for seed in differing_seeds(shlex.split(command), file, wanted):
                    print(f"seed {seed} differs under {command}", flush=True)
                    different.add(seed)
    print(f"{arguments.count} programs, {len(different)} differ")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
