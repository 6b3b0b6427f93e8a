#!/usr/bin/env bash
# Fuzzes a target of tests/stress/fuzz/ under sanitizers.
# Usage: fuzz.sh [TARGET] [SECONDS] [LIBFUZZER OPTIONS...]
# The corpus and any findings stay in build-fuzz/TARGET/, so a later run carries on from this one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
target=front_end
if [[ ${1-} == [a-z]* ]]; then
  target=$1
  shift
fi
seconds=${1-1800}
shift || true

cmake -S . -B build-fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ \
  -DMINIGO_SANITIZE=address,undefined,fuzzer-no-link -DMINIGO_GO_SOURCE="$(./setup.sh go-source)"
cmake --build build-fuzz --target "fuzz_$target"

work=build-fuzz/$target
mkdir -p "$work"/{corpus,seeds,findings}
if [[ $target == front_end ]]; then
  find tests/conformance samples -name '*.go' -exec cp -t "$work/seeds" --parents {} +
  # The lexer's keywords and operators make the dictionary.
  grep -o ": *'[^'\\]*' *;" grammar/GoLexer.g4 | sed "s/^[^']*'\(.*\)'.*/\"\1\"/" >"$work/words"
  sed -n "s/^'\(.*\)'=.*/\"\1\"/p" grammar/Keywords.tokens >>"$work/words"
else
  cp "tests/stress/fuzz/seeds/$target"/* "$work/seeds"
  grep -ohE '[[:alnum:]]{2,20}' "$work/seeds"/* | sort -u | sed 's/.*/"&"/' >"$work/words"
fi

ulimit -s 122880 # As much as minigo gives itself.
# Fork mode goes on after a finding. See .ci/run for why addresses are not randomised.
exec setarch --addr-no-randomize "build-fuzz/tests/stress/fuzz/fuzz_$target" \
  "$work/corpus" "$work/seeds" -dict="$work/words" -artifact_prefix="$work/findings/" \
  -max_total_time="$seconds" -max_len=4096 -timeout=20 \
  -fork=1 -ignore_crashes=1 -ignore_timeouts=1 -ignore_ooms=1 "$@"
