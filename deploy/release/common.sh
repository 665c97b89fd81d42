# shellcheck shell=bash
# Sourced by the scripts beside it.
set -euo pipefail
shopt -s inherit_errexit
umask 022

release=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(realpath "$release/../..")
# shellcheck source=tools/environment.sh
source "$root/tools/environment.sh"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

version_of() {
  local words
  words=$("$1" --version)
  echo "${words#lintel }"
}

# libraries_of PROGRAM: the path of every library that it loads.
libraries_of() { ldd "$1" | sed -nE 's/.* => (.*) \(0x[0-9a-f]+\)$/\1/p'; }

# copy_stripped FILE TO
copy_stripped() {
  install -D --mode=755 "$1" "$2"
  "$LINTEL_ENV/bin/x86_64-conda-linux-gnu-strip" --no-merge-notes "$2"
}

# write_licences FOLDER FILE...: those of the packages that own these files of the environment.
write_licences() { node "$release/conda_licences.mjs" "$LINTEL_ENV" "$(find_installer)" "$@"; }
