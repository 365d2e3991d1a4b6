rulekit: 1
extends: support/base.yaml
zones:
  hand: {per: players}
