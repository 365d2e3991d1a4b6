rulekit: 1
extends: support/base.yaml
define:
  rest: me.hand - pile.top
  others: me.hand - ranks
  best: max(s for s in subsets(pile, 2))
  highest: max(s for s in subsets(pile, 2) by s)
  tidy: sorted(c for c in pile by [c.suit, c.rank])
