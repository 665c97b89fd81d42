#!/usr/bin/env bash
# Writes the release tarball of a built program, and prints its path.
# shellcheck source=deploy/release/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# == 2 ]] || fail "usage: $0 PROGRAM DIR"
name=lintel-$(version_of "$1")-linux-x86_64
"$release/install.sh" "$1" "$stage/$name"

# The same files give the same bytes, whenever and by whomever they are packed.
tar --create "--directory=$stage" --sort=name --owner=0 --group=0 --numeric-owner \
  "--mtime=@${SOURCE_DATE_EPOCH:-946684800}" "$name" | gzip --no-name >"$stage/archive"
install -D --mode=644 "$stage/archive" "$2/$name.tar.gz"
echo "$2/$name.tar.gz"
