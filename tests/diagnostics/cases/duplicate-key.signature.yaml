rulekit: 1
extends: support/base.yaml
invariants:
  a: low(1)
define:
  low(a): a < 2
  low(a, b): a < b
