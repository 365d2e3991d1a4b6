rulekit: 1
extends: support/base.yaml
zones:
  hand: {seen_by: others, sorted: true}
