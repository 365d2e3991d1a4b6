rulekit: 1
extends: support/base.yaml
Vars:
  count: {start: 0}
zones:
  burned: {seen-by: all, colour: red}
invariants:
  counted: count >= 0
