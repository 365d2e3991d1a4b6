rulekit: 1
extends: support/base.yaml
invariants:
  a: 0 <= size(pile) <= 8
