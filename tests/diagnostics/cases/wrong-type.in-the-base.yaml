rulekit: 1
extends: support/house.yaml
zones:
  won: {per: 4}
