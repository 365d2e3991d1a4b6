rulekit: 1
extends: support/base.yaml
zones:
  [left, right]: {seen_by: all}
