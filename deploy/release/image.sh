#!/usr/bin/env bash
# Lays out the files of deploy/Containerfile round a built program, and builds it as lintel:VERSION.
# shellcheck source=deploy/release/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# -ge 1 ]] || fail "usage: $0 PROGRAM [BUILD_COMMAND...]"
program=$1
shift
files=$stage/root
glibc=$LINTEL_ENV/x86_64-conda-linux-gnu/sysroot/lib64
authorities=$LINTEL_ENV/ssl/cacert.pem

find_builder() {
  command -v docker || command -v podman || command -v buildah || fail "install docker, podman or buildah, and try again"
}

# The release that the program was linked against, whatever this machine has.
add_glibc() {
  local library
  # No program names the modules that resolve hosts: glibc loads them by itself.
  local names=(ld-linux-x86-64.so.2 libnss_files.so.2 libnss_dns.so.2 libresolv.so.2)
  mapfile -t -O "${#names[@]}" names < <(libraries_of "$program" | grep -vF "$LINTEL_ENV/")
  for library in "${names[@]##*/}"; do copy_stripped "$glibc/$library" "$files/lib64/$library"; done
}

add_settings() {
  install -D --mode=644 "$authorities" "$files/etc/ssl/certs/ca-certificates.crt"
  echo "hosts: files dns" >"$files/etc/nsswitch.conf"
  # libpq asks for the user's name and home.
  echo "lintel:x:65532:65532::/nonexistent:/nonexistent" >"$files/etc/passwd"
  echo "lintel:x:65532:" >"$files/etc/group"
}

if [[ $# == 0 ]]; then
  builder=$(find_builder)
  set -- "$builder" build
fi
version=$(version_of "$program")
"$release/install.sh" "$program" "$files/usr"
add_glibc
add_settings
write_licences "$files/usr/share/doc/lintel/third-party" "$glibc/libc.so.6" "$authorities"
mkdir -p "$stage/volume/data"

# Podman and Buildah would otherwise drop the health check, for which OCI's format has no field.
BUILDAH_FORMAT=docker "$@" --file "$root/deploy/Containerfile" --tag "lintel:$version" "$stage"
