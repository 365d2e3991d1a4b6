rulekit: 1
extends: support/base.yaml
invariants:
  a: pile and #draw == 0
  b: #draw == 0
