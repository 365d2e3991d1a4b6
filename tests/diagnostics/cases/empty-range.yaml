rulekit: 1
extends: support/base.yaml
ranks: [2, 3, 4, A]
invariants:
  low_on_top: pile.top.rank not in A..3
