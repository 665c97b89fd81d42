#!/usr/bin/env bash
# Copies a built program to a prefix that can be moved, and needs only glibc from its machine.
# shellcheck source=deploy/release/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# == 2 ]] || fail "usage: $0 PROGRAM PREFIX"
program=$1
prefix=$2
documents=$prefix/share/doc/lintel

# These are compiled into the program, so no library tells of them.
headers=(CGAL/version.h CLI/CLI.hpp boost/version.hpp jwt-cpp/jwt.h)
font=$LINTEL_ENV/fonts/NotoSans-VF.ttf

# OpenSSL, Kerberos and LDAP would load settings and modules from the builder's cache folder, which
# on another machine may be anyone's. Slashes pad the new path, so that nothing in the file moves.
forget_environment() {
  local LC_ALL=C nowhere pattern
  printf -v nowhere '%*s' "${#LINTEL_ENV}" /nonexistent
  pattern=$(printf %s "$LINTEL_ENV" | od -An -v -tx1 | tr -d '\n')
  LC_ALL=C sed -i "s|${pattern//' '/'\x'}|${nowhere// //}|g" "$@"
}

install_program() {
  local library
  copy_stripped "$program" "$prefix/bin/lintel"
  patchelf --force-rpath --set-rpath "\$ORIGIN/../lib/lintel" "$prefix/bin/lintel"
  for library in "$@"; do copy_stripped "$library" "$prefix/lib/lintel/${library##*/}"; done
  forget_environment "$prefix/bin/lintel" "$prefix"/lib/lintel/*
}

install_completions() {
  install -D --mode=644 "$release/completions/lintel.bash" "$prefix/share/bash-completion/completions/lintel"
  install -D --mode=644 "$release/completions/lintel.zsh" "$prefix/share/zsh/site-functions/_lintel"
  install -D --mode=644 "$release/completions/lintel.fish" "$prefix/share/fish/vendor_completions.d/lintel.fish"
}

install_documents() {
  install -D --mode=644 "--target-directory=$documents" "$root"/{LICENSE,README.md}
  install -D --mode=644 "--target-directory=$documents/docs" "$root"/docs/*.md
  install -D --mode=644 "--target-directory=$documents/examples" "$root/examples/house.lintel.json"
  write_licences "$documents/third-party" "$@" "$font" "${headers[@]/#/$LINTEL_ENV/include/}"
  node "$release/npm_licences.mjs" "$root/clients/web" "$LINTEL_WEB_MODULES" "$documents/third-party"
}

mapfile -t libraries < <(libraries_of "$program" | grep -F "$LINTEL_ENV/")
((${#libraries[@]})) || fail "$program was not built in $LINTEL_ENV"
# What an earlier release left there.
rm -rf "$prefix/lib/lintel" "$documents"
install_program "${libraries[@]}"
install_completions
install_documents "${libraries[@]}"
