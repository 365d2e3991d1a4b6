rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do:
          - move card to pile
          -reverse
          - skip
