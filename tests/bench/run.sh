#!/usr/bin/env bash
# Prints the tables of docs/performance.md. Needs go, GNU time and hyperfine.
# Arguments are other interpreters to measure as well, such as 'yaegi run'.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
cmake --build build --target minigo check_speed >&2

echo "== hello.go"
tests/bench/compare_speed.py tests/bench/hello.go 'build/minigo run' "$@" --runs 100

for programs in compute concurrent more; do
  echo "== $programs"
  tests/bench/compare_speed.py "tests/bench/$programs" 'build/minigo run' "$@"
done

echo "== two Ps against one"
for program in compute/parallel_collatz.go parallel/allocating.go; do
  hyperfine --style basic --warmup 1 --runs 5 --parameter-list procs 1,2 \
    "GOMAXPROCS={procs} build/minigo run tests/bench/$program" | sed -n '/^Summary/,$p'
done

echo "== checking"
for lines in 10000 100000; do build/tests/bench/check_speed "$lines"; done
