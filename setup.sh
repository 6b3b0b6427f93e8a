#!/usr/bin/env bash
# Takes a fresh Debian or Ubuntu machine to a running program or a finished test run.
set -euo pipefail

usage() {
  cat <<'USAGE'
Usage: ./setup.sh run FILE.go [ARGS...]   install what is missing, build minigo, run the program
       ./setup.sh test [CMAKE OPTIONS...] install what is missing, build everything, run the tests
       ./setup.sh install [PACKAGES...]   only install what is missing, and the packages named
       ./setup.sh go-source               only find or fetch Go's source, and print its folder

The source comes from an installed Go of the right version, or else through micromamba, or else
from Go's archive. MINIGO_GO_ARCHIVE names a copy of that archive, to be used in place of all three.
USAGE
}

root=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$root/build
packages=(
  g++ cmake ninja-build antlr4 libantlr4-runtime-dev libcli11-dev libgmp-dev libfmt-dev
  libxxhash-dev libutf8proc-dev libzstd-dev nettle-dev libedit-dev nlohmann-json3-dev
  libabsl-dev libasmjit-dev libgtest-dev libgmock-dev tzdata python3
)

go_version=1.26.3
go_archive_sha256=1c646875d0aa8799133184ed57cf79ff24bdefe8c8820470602a9d3d6d9192b8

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

# The trace page's tests drive Chromium from Node.js, and Firefox too where it can be had.
install_browser() {
  command -v chromium chromium-browser google-chrome >/dev/null || install_missing chromium
  command -v npm >/dev/null || install_missing nodejs npm
  local tests=$root/tests/tools/trace
  command -v firefox-esr >/dev/null || install_missing firefox-esr ||
    echo "The trace page will not be tested in Firefox."
  [[ -d $tests/node_modules/puppeteer-core ]] || npm ci --prefix "$tests" --no-audit --no-fund
}

# minigo dap is tested with the client that VS Code's own debug adapters are.
install_dap_client() {
  command -v npm >/dev/null || install_missing nodejs npm
  local tests=$root/tests/tools/debug
  [[ -d $tests/node_modules ]] || npm ci --prefix "$tests" --no-audit --no-fund
}

is_go_root() {
  [[ -d $1/src/fmt && $(head -n 1 "$1/VERSION" 2>/dev/null) == "go$go_version" ]]
}

# Each of these two leaves Go's root folder at $1/go.

fetch_go_package() {
  command -v micromamba >/dev/null &&
    micromamba create --yes --quiet --no-deps --prefix "$1" --override-channels \
      --channel conda-forge "go=$go_version"
}

unpack_go_archive() {
  local archive=${MINIGO_GO_ARCHIVE:-$1/source.tar.gz}
  mkdir -p "$1"
  if [[ -z ${MINIGO_GO_ARCHIVE-} ]]; then
    install_missing curl ca-certificates
    curl --fail --location --no-progress-meter --output "$archive" \
      "https://go.dev/dl/go$go_version.src.tar.gz" || return
  fi
  if [[ $(sha256sum <"$archive") != "$go_archive_sha256 "* ]]; then
    echo "$archive is not the source of Go $go_version: its SHA-256 differs."
    return 1
  fi
  tar -xzf "$archive" -C "$1"
}

# Prints the src folder of the Go that minigo's library comes from.
go_source() {
  local kept=$build/go fetched=$build/fetched-go installed
  installed=$(GOTOOLCHAIN=local go env GOROOT 2>/dev/null) || true
  if [[ -z ${MINIGO_GO_ARCHIVE-} ]] && is_go_root "$installed"; then
    kept=$installed
  elif ! is_go_root "$kept"; then
    # It moves into place only when it is whole.
    rm -rf "$kept" "$fetched"
    { [[ -z ${MINIGO_GO_ARCHIVE-} ]] && fetch_go_package "$fetched" ||
      unpack_go_archive "$fetched"; } >&2 || return
    mv "$fetched/go" "$kept"
    rm -rf "$fetched"
  fi
  echo "$kept/src"
}

# Builds the target $1; the other arguments go to CMake. A build folder keeps its first generator.
build_target() {
  local target=$1 source
  shift
  source=$(go_source)
  grep -qsxF "MINIGO_GO_SOURCE:PATH=$source" "$build/CMakeCache.txt" ||
    set -- "-DMINIGO_GO_SOURCE=$source" "$@"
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
  install_dap_client || echo "Without its client, minigo dap will not be tested."
  build_target all "$@"
  exec ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
  ;;
install) install_missing "${packages[@]}" "$@" ;;
go-source) go_source ;;
-h | --help) usage ;;
*) usage >&2; exit 2 ;;
esac
