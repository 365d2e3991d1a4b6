rulekit: 1
extends: support/base.yaml
answers:
  echo:
    do: later run again()
procedures:
  again(): later run again()
phases:
  play:
    turn_start: ask me to echo
