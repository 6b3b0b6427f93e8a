#!/usr/bin/env bash
# Rewrites names.txt from what the programs in training/ run. Usage: update.sh path/to/minigo
set -euo pipefail
minigo=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"

# With no inlining, every function that runs is compiled, and so is logged.
train() {
  "$minigo" "$1" --no-optimize --log-compiling "${@:2}" 2>&1 | sed -n 's/^minigo: compiling //p'
}

names=$(
  set -e
  for program in basics concurrency tool service; do train run "training/$program.go"; done
  train test -v -run . training/suite_test.go
)
{
  echo "# What is compiled when minigo is built. update.sh writes this list."
  grep -Ev '^(main|command-line-arguments)\.' <<<"$names" | LC_ALL=C sort -u
} >names.txt
