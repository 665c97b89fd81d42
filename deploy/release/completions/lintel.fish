# The program knows its own commands and flags. When it offers none, files are completed.
function __lintel_offers
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l current (commandline --current-token --cut-at-cursor)
    $words[1] complete -- $words[2..] "$current" 2>/dev/null | string match --regex '.+'
end
complete --command lintel --condition '__lintel_offers >/dev/null' --no-files --arguments '(__lintel_offers)'
