rulekit: 1
extends: support/base.yaml
zones:
  hand: {lies_on: pile}
