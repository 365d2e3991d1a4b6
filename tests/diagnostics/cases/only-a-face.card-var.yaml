rulekit: 1
extends: support/base.yaml
vars:
  wounds: {per: card, start: 0}
  best: {type: card}
invariants:
  unhurt: best.wounds == 0
