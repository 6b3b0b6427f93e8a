#!/usr/bin/env bash
# Takes a fresh Debian or Ubuntu machine to a running program or a finished test run.
set -euo pipefail

usage() {
  cat <<'USAGE'
Usage: ./setup.sh run FILE.go [ARGS...]   install what is missing, build minigo, run the program
       ./setup.sh test [CMAKE OPTIONS...] install what is missing, build everything, run the tests
       ./setup.sh install [PACKAGES...]   only install what is missing, and the packages named
USAGE
}

root=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$root/build
packages=(
  g++ cmake ninja-build antlr4 libantlr4-runtime-dev libcli11-dev libgmp-dev libfmt-dev
  libxxhash-dev libutf8proc-dev libre2-dev libedit-dev nlohmann-json3-dev
  libgtest-dev libgmock-dev tzdata python3
)

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Building needs its equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null
}

# The trace page's tests drive Chromium from Node.js.
install_browser() {
  command -v chromium chromium-browser google-chrome >/dev/null || install_missing chromium
  command -v npm >/dev/null || install_missing nodejs npm
  local tests=$root/tests/cli/trace
  [[ -d $tests/node_modules ]] || npm ci --prefix "$tests" --no-audit --no-fund
}

# Builds the target $1; the other arguments go to CMake. A build folder keeps its first generator.
build_target() {
  local target=$1
  shift
  if [[ ! -f $build/CMakeCache.txt ]]; then
    cmake -S "$root" -B "$build" -G Ninja "$@"
  elif (($#)) || [[ ! -f $build/cmake_install.cmake ]]; then
    cmake -S "$root" -B "$build" "$@"
  fi
  cmake --build "$build" --parallel "$(nproc)" --target "$target"
}

action=${1-}
shift || true
case $action in
run)
  (($#)) || { usage >&2; exit 2; }
  # Standard output belongs to the Go program.
  install_missing "${packages[@]}" >&2
  build_target minigo >&2
  exec "$build/minigo" run "$@"
  ;;
test)
  install_missing "${packages[@]}"
  # Ubuntu has Chromium only as a snap.
  install_browser || echo "No browser could be set up, so the trace page will not be tested."
  build_target all "$@"
  exec ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
  ;;
install) install_missing "${packages[@]}" "$@" ;;
-h | --help) usage ;;
*) usage >&2; exit 2 ;;
esac
