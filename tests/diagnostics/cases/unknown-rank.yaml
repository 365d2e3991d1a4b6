rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: pile.top.rank not in [2, 7]
