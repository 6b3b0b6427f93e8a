# Bash completion for minigo. It lists its own commands and flags, so they are never stale.
_minigo() {
  local minigo=$1 word=$2 choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$minigo" --list-words | cut -f 1)
  elif [[ $word == -* || ${COMP_WORDS[1]} == help ]]; then
    choices=$("$minigo" --list-words "${COMP_WORDS[1]}" | cut -f 1)
  fi
  mapfile -t COMPREPLY < <(
    compgen -W "$choices" -- "$word"
    compgen -f -X '!*.go' -- "$word"
  )
}
complete -o filenames -o plusdirs -o default -F _minigo minigo
