#!/usr/bin/env bash
# usage: run.sh NODE TEST_FILE. Links are kept so that imports resolve among Bazel's files.
exec "$1" --preserve-symlinks --preserve-symlinks-main --test-reporter=spec --test-timeout=120000 "$2"
