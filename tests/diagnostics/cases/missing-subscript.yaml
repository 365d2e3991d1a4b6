rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: size(hand) > 0
