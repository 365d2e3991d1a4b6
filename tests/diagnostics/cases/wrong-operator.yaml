rulekit: 1
extends: support/base.yaml
invariants:
  a: pile && draw
  b: pile || draw
  c: pile and !draw
  d: size(pile) = 0
  e: size(pile) / 2 == 0
  f: 'pile ? true : false'
  g: pile.top is none
  h: NOT pile
  i: true if pile elif draw
