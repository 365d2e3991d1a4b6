rulekit: 1
extends: support/base.yaml
define:
  d0: size(pile)
  d1: d0 + d0 + d0 + d0
  d2: d1 + d1 + d1 + d1
  d3: d2 + d2 + d2 + d2
  d4: d3 + d3 + d3 + d3
  d5: d4 + d4 + d4 + d4
  d6: d5 + d5 + d5 + d5
  d7: d6 + d6 + d6 + d6
  d8: d7 + d7 + d7 + d7
  d9: d8 + d8 + d8 + d8
  d10: d9 + d9 + d9 + d9
