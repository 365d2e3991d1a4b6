rulekit: 1
extends: support/base.yaml
phases:
  play:
    turn_start:
      - for: r in distinct(c.rank for c in me.hand)
        do:
          - say: "{me} holds {r}"
