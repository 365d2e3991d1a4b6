rulekit: 1
extends: support/base.yaml
zones:
  in: {seen_by: all}
vars:
  none: {start: 0}
define:
  pick(if): 1
