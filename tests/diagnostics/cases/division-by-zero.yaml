rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do: skip 4 // size(pile)
