rulekit: 1
extends: support/base.yaml
define:
  pairs: best_groups(s for s in subsets(pile, 2))
  rest: pile - best_groups(pile)
  numbers: pile - best_groups(s for s in subsets(1..4, 2))
  ranked: pile - best_groups(s for s in subsets(pile, 2) by s[0].rank)
