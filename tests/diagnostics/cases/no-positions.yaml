rulekit: 1
extends: support/base.yaml
zones:
  hand: {sorted: true}
phases:
  play:
    actions:
      play:
        choose:
          card: next.hand
