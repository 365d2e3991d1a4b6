rulekit: 1
extends: support/prose.yaml
rulebook:
  turn:
    folding: {text: Never fold., covers: fold}
    drawn: {example: a bluff}
    stakes: The ante is {antee}.
    now: The pot holds {pot}.
    sometimes: {when: ante, text: Pay up.}
