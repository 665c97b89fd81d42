# shellcheck shell=bash
# The program knows its own commands and flags. When it offers none, files are completed.
_lintel() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _lintel lintel
