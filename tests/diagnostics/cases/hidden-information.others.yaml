rulekit: 1
extends: support/base.yaml
zones:
  hand: {seen_by: others}
phases:
  play:
    actions:
      play:
        when: any(c.rank == 4 for c in me.hand)
