rulekit: 1
extends: support/base.yaml
vars:
  wounds: {per: card, start: 0}
invariants:
  whose: wounds == 0
  of_a_zone: pile.wounds == 0
  misspelt: pile.top.wound == 0
