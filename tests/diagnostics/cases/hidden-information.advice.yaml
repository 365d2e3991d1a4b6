rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        advice: 9 if any(c.rank == card.rank for c in next.hand) else 0
