# shellcheck shell=bash
# Sourced by ./dev. Installs the environment on first use and exports what Bazel needs to find it.
# Everything lives in the user's cache folder, so all checkouts share it.

cache=${LINTEL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lintel}

fail() {
  echo "error: $*" >&2
  exit 1
}

digest() { cat "$@" | sha256sum | cut -c1-12; }

# Prints the path of a conda-compatible installer, fetching micromamba if there is none.
find_installer() {
  local program release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0
  for program in micromamba mamba conda "$cache/micromamba"; do
    command -v "$program" && return
  done
  curl -fsSL -o "$cache/micromamba.part" "$release/micromamba-linux-64" 2>/dev/null ||
    fail "could not download micromamba: put micromamba, mamba or conda on PATH and try again"
  chmod +x "$cache/micromamba.part"
  mv "$cache/micromamba.part" "$cache/micromamba"
  echo "$cache/micromamba"
}

# once FOLDER COMMAND...: runs a command that fills FOLDER, unless one has already finished.
once() {
  local folder=$1
  shift
  [[ -e $folder/.complete ]] && return
  mkdir -p "$cache"
  (
    flock 9
    [[ -e $folder/.complete ]] && exit
    rm -rf "$folder"
    "$@" </dev/null >&2
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}

create_environment() {
  local installer
  installer=$(find_installer)
  echo "Installing the packages of $1 in $2 (once)"
  "$installer" env create --yes --quiet --prefix "$2" --file "$1"
}

# environment FILE: installs the conda packages that FILE names, and prints their prefix.
environment() {
  local target
  target=$cache/env-$(digest "$1")
  once "$target" create_environment "$1" "$target"
  echo "$target"
}

# unpack_debian FOLDER PACKAGE...: the packages, and what this machine lacks of their needs. It takes no root.
unpack_debian() {
  local folder=$1 archive
  local options=(-qq -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o Debug::NoLocking=1
    -o "APT::Sandbox::User=$(id -un)")
  shift
  command -v apt-get >/dev/null || fail "the tests need $1: install it, and try again"
  echo "Unpacking Debian's $* in $folder (once)"
  mkdir -p "$folder"/apt/{lists,archives}/partial
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install --yes --download-only --reinstall --no-install-recommends "$@"
  for archive in "$folder"/apt/archives/*.deb; do dpkg-deb --extract "$archive" "$folder"; done
  rm -rf "$folder/apt"
}

unpack_browser() {
  unpack_debian "$1" chromium fonts-dejavu-core
  echo "<fontconfig><dir>$1/usr/share/fonts</dir></fontconfig>" >"$1/fonts.conf"
  printf '#!/usr/bin/env bash\nFONTCONFIG_FILE=%q LD_LIBRARY_PATH=%q exec %q "$@"\n' "$1/fonts.conf" \
    "$1/usr/lib/x86_64-linux-gnu:$1/usr/lib/x86_64-linux-gnu/pulseaudio:$1/lib/x86_64-linux-gnu" \
    "$1/usr/lib/chromium/chromium" >"$1/chromium"
  chmod +x "$1/chromium"
}

# Prints the path of a Chromium: the machine's, or else one in the cache.
browser() {
  local program
  for program in chromium google-chrome; do
    command -v "$program" && return
  done
  once "$cache/browser" unpack_browser "$cache/browser"
  echo "$cache/browser/chromium"
}

unpack_services() {
  local program
  unpack_debian "$1" haproxy nginx pgbouncer prometheus
  mkdir "$1/programs"
  for program in sbin/haproxy sbin/nginx sbin/pgbouncer bin/prometheus bin/promtool; do
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
      "$1/usr/lib/x86_64-linux-gnu:$1/lib/x86_64-linux-gnu" "$1/usr/$program" >"$1/programs/${program#*/}"
  done
  chmod +x "$1"/programs/*
}

# Prints a PATH that has the programs which Lintel is deployed with.
services() {
  local prefix unpacked
  prefix=$(environment "${root:?}/tests/deployment/environment.yml")
  unpacked=$cache/services-$(declare -f unpack_services | digest)
  once "$unpacked" unpack_services "$unpacked"
  echo "$prefix/bin:$unpacked/programs"
}

# precompile FOLDER: tools/prelude.h, for the compiler and for clang-tidy. Both refuse it if they are given
# flags that would change its meaning.
precompile() {
  install -D --mode=644 "$root/tools/prelude.h" "$1/prelude.h"
  "$CC" "${compiler_flags[@]}" -O2 -DNDEBUG -D_FORTIFY_SOURCE=1 -fPIC -fstack-protector \
    -ffp-contract=off -fno-math-errno -fpch-instantiate-templates -Xclang -fno-pch-timestamp \
    -x c++-header "$1/prelude.h" -o "$1/prelude.pch"
}

# Prints all that the precompiled header depends on.
prelude_recipe() {
  cat "$root/tools/prelude.h"
  declare -f precompile
  declare -p compiler_flags
}

install_packages() {
  mkdir -p "$2"
  cp "$1/package.json" "$1/package-lock.json" "$2"
  npm ci --prefix "$2" --silent --no-audit --no-fund
}

# node_modules FOLDER: installs the npm packages that FOLDER names, and prints where they are.
node_modules() {
  local target
  target=$cache/npm-$(digest "$1/package-lock.json")
  once "$target" install_packages "$1" "$target"
  echo "$target/node_modules"
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "Lintel builds on x86-64 Linux; this is $(uname -sm)"
LINTEL_ENV=$(environment "${root:?}/environment.yml")

export LINTEL_ENV
export PATH=$LINTEL_ENV/bin:$PATH
# Clang, because it can share a precompiled header with clang-tidy. The standard library is GCC's.
export CC=$LINTEL_ENV/bin/clang-22
export AR=$LINTEL_ENV/bin/x86_64-conda-linux-gnu-ar
target_flags=(--target=x86_64-conda-linux-gnu "--gcc-toolchain=$LINTEL_ENV" "--sysroot=$LINTEL_ENV/x86_64-conda-linux-gnu/sysroot")
compiler_flags=("${target_flags[@]}" -std=c++20 "-isystem$LINTEL_ENV/include")
BAZEL_CXXOPTS=$(IFS=: && echo "${compiler_flags[*]}")
BAZEL_LINKOPTS=$(IFS=: && echo "${target_flags[*]}"):-L$LINTEL_ENV/lib:-Wl,-rpath,$LINTEL_ENV/lib:-Wl,--as-needed
export BAZEL_CXXOPTS BAZEL_LINKOPTS

# Bazel takes headers under the environment's include folder for the toolchain's own.
LINTEL_PRELUDE=$LINTEL_ENV/include/lintel-prelude-$(prelude_recipe | digest)
export LINTEL_PRELUDE
once "$LINTEL_PRELUDE" precompile "$LINTEL_PRELUDE"

LINTEL_WEB_MODULES=$(node_modules "$root/clients/web")
export LINTEL_WEB_MODULES

# run_bazel COMMAND ARGS...: Bazel in the checkout, with the shared cache.
run_bazel() {
  local command=$1
  shift
  case $command in
    build | test | run)
      set -- "--disk_cache=$cache/disk" "--action_env=PATH=$LINTEL_ENV/bin:/usr/bin:/bin" "$@"
      [[ $* == *--config=sanitize* ]] || set -- --cxxopt=-include-pch "--cxxopt=$LINTEL_PRELUDE/prelude.pch" "$@"
      ;;
  esac
  (cd "$root" && exec bazel "$command" "$@" </dev/null)
}
