#!/usr/bin/env bash
# Tests, lints or formats the Python client. The tools of environment.yml must
# be first on PATH, and the tests need the server's program in LINTEL_PROGRAM.
set -euo pipefail

if [[ ${LINTEL_PROGRAM:-} == */* ]]; then
  LINTEL_PROGRAM=$(realpath "$LINTEL_PROGRAM")
fi
cd "$(dirname "${BASH_SOURCE[0]}")"

case ${1:-} in
  test)
    python generate.py
    exec python -m pytest "${@:2}"
    ;;
  lint)
    python generate.py
    status=0
    ruff check || status=1
    ruff format --check || status=1
    mypy || status=1
    exit "$status"
    ;;
  format)
    ruff check --quiet --select I --fix
    ruff format
    ;;
  *)
    echo "usage: $0 test [PYTEST_ARGUMENT...] | lint | format" >&2
    exit 2
    ;;
esac
