rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when:
        do:
          - move card to pile
          -
