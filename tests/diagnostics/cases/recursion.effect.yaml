rulekit: 1
extends: support/base.yaml
procedures:
  burn: move pile to draw
effects:
  again:
    after: burn
    do: run burn
phases:
  play:
    actions:
      play:
        do: run burn
