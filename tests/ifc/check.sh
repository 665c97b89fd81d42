#!/usr/bin/env bash
# Tests IFC files against IfcOpenShell, or lints or formats those tests. To test, the tools of environment.yml must be
# first on PATH, and the program in LINTEL_PROGRAM. The rest needs only ruff.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

case ${1:-} in
  test) exec python -m pytest "$here" "${@:2}" ;;
  lint) ruff check "$here" && ruff format --check "$here" ;;
  format) ruff check --quiet --select I --fix "$here" && ruff format "$here" ;;
  *)
    echo "usage: $0 test [PYTEST_ARGUMENT...] | lint | format" >&2
    exit 2
    ;;
esac
