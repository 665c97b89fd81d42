#compdef lintel
# The program knows its own commands and flags. When it offers none, files are completed.
local -a offers
offers=(${(f)"$(${(Q)~words[1]} complete -- "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
if (( $#offers )); then compadd -a offers; else _files; fi
