#!/usr/bin/env bash
# Fuzzes the front end under sanitizers. Usage: fuzz.sh [SECONDS] [LIBFUZZER OPTIONS...]
# The corpus and any findings stay in build-fuzz/, so a later run carries on from this one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1-1800}
shift || true

cmake -S . -B build-fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ \
  -DMINIGO_SANITIZE=address,undefined,fuzzer-no-link
cmake --build build-fuzz --target fuzz_front_end

mkdir -p build-fuzz/{corpus,seeds,findings}
find tests/conformance samples -name '*.go' -exec cp -t build-fuzz/seeds --parents {} +
# The lexer's keywords and operators make the dictionary.
grep -o ": *'[^'\\]*' *;" grammar/GoLexer.g4 | sed "s/^[^']*'\(.*\)'.*/\"\1\"/" >build-fuzz/words
sed -n "s/^'\(.*\)'=.*/\"\1\"/p" grammar/Keywords.tokens >>build-fuzz/words

ulimit -s 122880 # As much as minigo gives itself.
# Fork mode goes on after a finding. See .ci/run for why addresses are not randomised.
exec setarch --addr-no-randomize build-fuzz/tests/stress/fuzz/fuzz_front_end \
  build-fuzz/corpus build-fuzz/seeds -dict=build-fuzz/words -artifact_prefix=build-fuzz/findings/ \
  -max_total_time="$seconds" -max_len=4096 -timeout=20 \
  -fork=1 -ignore_crashes=1 -ignore_timeouts=1 -ignore_ooms=1 "$@"
