#!/usr/bin/env bash
# usage: build.sh ENVIRONMENT NODE_MODULES WHAT FOLDER
#
# Builds in a folder of its own, with the generated messages, and writes to FOLDER. WHAT is one of:
#   viewer   the viewer's script, and its KTX2 worker and transcoder
#   package  the npm tarball, after checking the types of the client and the viewer
set -euo pipefail

PATH=$1/bin:$2/.bin:$PATH
out=$(realpath -m "$4")
source=$(dirname "${BASH_SOURCE[0]}")
proto=$(realpath "$source/../../proto")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -RL "$source"/{LICENSE,README.md,bundle.mjs,package.json,tsconfig.json,examples,src,viewer} "$stage"
chmod -R u+w "$stage"
ln -s "$2" "$stage/node_modules"
cd "$stage"
mkdir src/gen
protoc "-I$proto" --es_out=src/gen --es_opt=target=ts,import_extension=js,json_types=true "$proto"/lintel/v1/*.proto

if [[ $3 == viewer ]]; then
  node bundle.mjs "$out"
else
  tsc
  mv out/src dist
  mv "$(npm pack --silent --cache "$stage/cache")" "$out/lintel-client.tgz"
fi
