rulekit: 1
extends: support/base.yaml
invariants:
  a: >7
  b: >= 7
  c: size(pile) > 0 and < 9
