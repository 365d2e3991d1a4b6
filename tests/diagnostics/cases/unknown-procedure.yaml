rulekit: 1
extends: support/base.yaml
effects:
  twist:
    after: paly
    do: reverse
phases:
  play:
    actions:
      play:
        do: run fits(card)
