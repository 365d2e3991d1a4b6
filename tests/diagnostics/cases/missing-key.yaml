rulekit: 1
extends: support/base.yaml
zones:
  burned: {per: player}
effects:
  turn_round: {do: reverse}
