#!/usr/bin/env bash
# Tests deploy/ and the release, or lints or formats those tests. The tools of clients/python/environment.yml
# must be first on PATH. The tests also need those of `services` on it, and the program in LINTEL_PROGRAM.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

case ${1:-} in
  test)
    (cd "$here/../../clients/python" && python generate.py)
    exec python -m pytest "$here" "${@:2}"
    ;;
  lint) ruff check "$here" && ruff format --check "$here" ;;
  format) ruff check --quiet --select I --fix "$here" && ruff format "$here" ;;
  *)
    echo "usage: $0 test [PYTEST_ARGUMENT...] | lint | format" >&2
    exit 2
    ;;
esac
