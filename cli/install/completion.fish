# Fish completion for minigo. It lists its own commands and flags, so they are never stale.
function __minigo_words
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l minigo (string replace --regex '^~/' "$HOME/" -- $words[1])
    if test (count $words) = 1
        $minigo --list-words
    else if test "$words[2]" = help; or string match --quiet -- '-*' (commandline --current-token)
        $minigo --list-words $words[2]
    end
end
complete --command minigo --arguments '(__minigo_words)'
