rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: not any(c.rank == 4 for c in next.hand)
