# Bash completion for minigo. Commands and flags are read from its help, so they are never stale.
_minigo() {
  local minigo=$1 word=$2 commands choices=
  commands=$("$minigo" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
  if ((COMP_CWORD == 1)); then
    choices="$commands --help --version"
  # Any other first word is a program, and asking that for help would run it.
  elif [[ $word == -* ]] && grep -qxFe "${COMP_WORDS[1]}" <<<"$commands"; then
    choices=$("$minigo" "${COMP_WORDS[1]}" --help | sed -n 's/^  \(-[^ ]*\).*/\1/p' | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(
    compgen -W "$choices" -- "$word"
    compgen -f -X '!*.go' -- "$word"
  )
}
complete -o filenames -o plusdirs -o default -F _minigo minigo
