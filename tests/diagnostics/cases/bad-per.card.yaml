rulekit: 1
extends: support/base.yaml
zones:
  under: {per: card, seen_by: all}
vars:
  ruled_out: {per: [suit, card], start: false}
  count: {start: 0, keep: true}
  suit: {per: card, start: 0}
