rulekit: 1
extends: support/base.yaml
invariants:
  a: {is: true, before: b}
  b: {is: true, before: a}
