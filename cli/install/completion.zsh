#compdef minigo
# Zsh completion for minigo. It lists its own commands and flags, so they are never stale.
local -a choices
local minigo=${(Q)~words[1]} outcome=1
if ((CURRENT == 2)); then
  choices=(${(f)"$($minigo --list-words)"})
elif [[ $PREFIX == -* || $words[2] == help ]]; then
  choices=(${(f)"$($minigo --list-words $words[2])"})
fi
choices=(${choices/$'\t'/:})
_describe 'command or flag' choices && outcome=0
_files -g '*.go(-.)' && outcome=0
return outcome
