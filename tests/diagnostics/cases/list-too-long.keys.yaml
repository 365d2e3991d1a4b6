rulekit: 1
extends: support/base.yaml
define:
  in_order: sorted(n for n in 1..1000 by 1..n)
