rulekit: 1
extends: support/base.yaml
define:
  pairs: subsets(pile, 2)
  low: first(c for c in pile by c.rank)
phases:
  play:
    turn_start: skip
