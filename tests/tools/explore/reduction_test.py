#!/usr/bin/env python3
"""Check on small generated programs that --exhaustive skips no outcome of plain enumeration.

An outcome is all that a run prints: what each goroutine saw, or how far it came before a deadlock
or a panic. The arguments are the binary, and optionally the first seed and how many to try.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = """package main

import (
\t"runtime"
\t"sync"
\t"sync/atomic"
\t"time"
)

var (
\tx, y     atomic.Int32
\tmu, mv   sync.Mutex
\trw       sync.RWMutex
\tgroup    sync.WaitGroup
\tcond     = sync.NewCond(&mu)
\tbuffered = make(chan int32, 1)
\tdirect   = make(chan int32)
\tguarded  int32
\tseen     [4]int32
\t_, _     = runtime.Gosched, time.Sleep
)

func note(id int, value int32) {{ seen[id] = seen[id]*10 + value + 1 }}

// It ends a run in which main would spin for ever, which takes long to tell.
func limit() {{ time.AfterFunc(24*time.Hour, func() {{ panic("stuck") }}) }}

func main() {{
{body}
}}
"""

# A program with more schedules of two preemptions has too many in all, and is compared only within
# a bound.
MOST_RUNS_WITH_TWO_PREEMPTIONS = 120

# Each family is of statements that affect each other. ID is the goroutine's number.
FAMILIES = [
    ["x.Store(ID)", "note(ID, x.Load())", "note(ID, y.Add(1))", "y.CompareAndSwap(0, ID)"],
    [
        "mu.Lock(); note(ID, guarded); guarded = ID; mu.Unlock()",
        "if mu.TryLock() { guarded = ID; mu.Unlock() } else { note(ID, 8) }",
        "mu.Lock(); mv.Lock(); note(ID, 0); mv.Unlock(); mu.Unlock()",
        "mv.Lock(); mu.Lock(); note(ID, guarded); mu.Unlock()",
    ],
    [
        "rw.RLock(); note(ID, guarded); rw.RUnlock()",
        "rw.Lock(); guarded = ID; rw.Unlock()",
        "rw.RLock(); rw.RLock(); note(ID, guarded)",
    ],
    [
        "buffered <- ID",
        "note(ID, <-buffered)",
        "direct <- ID",
        "close(direct)",
        "note(ID, int32(len(buffered)))",
        "select { case v := <-buffered: note(ID, v); case v := <-direct: note(ID, v+4) }",
        "select { case buffered <- ID: case direct <- ID: note(ID, 1); default: note(ID, 2) }",
    ],
    ["group.Add(1); x.Store(ID); group.Done()", "group.Wait(); note(ID, x.Load())", "group.Add(1)",
     "group.Done()"],
    ["mu.Lock(); cond.Wait(); note(ID, 1); mu.Unlock()", "cond.Signal()", "cond.Broadcast()"],
    [
        "time.Sleep(ID * time.Millisecond); x.Store(ID)",
        "time.Sleep(time.Hour); note(ID, x.Load())",
        "mu.Lock(); time.Sleep(time.Hour); note(ID, guarded); guarded = ID; mu.Unlock()",
        "mu.Lock(); note(ID, guarded); guarded = ID; mu.Unlock()",
        "select { case <-direct: note(ID, 1); case <-time.After(time.Second): note(ID, 2) }",
        "direct <- ID",
        "note(ID, x.Load())",
        "runtime.Gosched(); x.Store(ID)",
    ],
]

SPINS = [
    "for x.Load() == 0 {}; note(ID, y.Load())",
    "for x.Load() == y.Load() { runtime.Gosched() }; note(ID, x.Load())",
    "for !y.CompareAndSwap(0, ID) {}; note(ID, x.Add(1)); y.Store(0)",
    "for !mu.TryLock() {}; note(ID, guarded); guarded = ID; mu.Unlock(); x.Store(ID)",
    "for v := int32(0); v == 0; { select { case v = <-buffered: note(ID, v); default: } }",
    "x.Store(ID); buffered <- ID",
    "time.Sleep(time.Hour); x.Store(ID); y.Store(ID)",
    "time.Sleep(time.Millisecond); x.Store(ID)",
    "x.Store(ID); x.Store(0)",
]


def generate(seed, family):
    """Main is the last of the goroutines. Each prints what it saw, or main does for all."""
    rng = random.Random(seed)
    count = rng.choice([2, 2, 3])
    lengths = [1 if count == 3 else rng.choice([1, 2]) for _ in range(count)]
    bodies = ["; ".join(rng.choices(family, k=length)) for length in lengths]
    joins = count == 2 and rng.random() < 0.5
    lines = ["var all sync.WaitGroup"] if joins else []
    if family is SPINS:
        lines.append("limit()")
    for number, body in enumerate(bodies, 1):
        text = body.replace("ID", str(number))
        if number == count:
            lines.append(text)
        elif joins:
            lines.append(f"all.Go(func() {{ {text} }})")
        else:
            lines.append(f"go func() {{ {text}; println({number}, seen[{number}]) }}()")
    lines.append("all.Wait(); println(seen[1], seen[2])" if joins else f"println(seen[{count}])")
    return PROGRAM.format(body="\n".join("\t" + line for line in lines))


def search(minigo, program, *flags):
    command = [minigo, "explore", "--exhaustive", "--outputs", "--json", "--ignore-leaks", *flags]
    done = subprocess.run([*command, "--for=9m", program], capture_output=True, check=False,
                          timeout=600)
    report = json.loads(done.stdout)
    assert report["complete"], report
    return {each["output"] for each in report["outputs"]}, report["finding"] is None, report["runs"]


def main():
    minigo = sys.argv[1]
    first, count = map(int, sys.argv[2:4]) if len(sys.argv) > 2 else (0, 28)
    seeds = range(first, first + count)
    cases = [(seed, FAMILIES[seed % len(FAMILIES)]) for seed in seeds]
    cases += [(seed, SPINS) for seed in seeds[:count // 3]]
    failures = unbounded = plain_runs = reduced_runs = 0
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "main.go")
        for seed, family in cases:
            program.write_text(generate(seed, family))
            bounds = [["--preemptions", str(seed % 3)]]
            size = search(minigo, program, "--no-reduction", "--preemptions", "2")[-1]
            if size <= MOST_RUNS_WITH_TWO_PREEMPTIONS:
                bounds.append([])
                unbounded += 1
            for bound in bounds:
                *plain, runs = search(minigo, program, "--no-reduction", *bound)
                plain_runs += runs
                *reduced, runs = search(minigo, program, *bound)
                reduced_runs += runs
                if plain != reduced:
                    failures += 1
                    print(f"seed {seed} {bound}: {plain} became {reduced}\n{program.read_text()}",
                          flush=True)
    print(f"{reduced_runs} runs in place of {plain_runs}; "
          f"{unbounded} of {len(cases)} with no bound")
    return 1 if failures or reduced_runs * 2 > plain_runs or unbounded * 2 < len(cases) else 0


if __name__ == "__main__":
    sys.exit(main())
