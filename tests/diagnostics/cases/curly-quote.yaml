rulekit: 1
extends: support/base.yaml
invariants:
  a: pile.top.suit != “hearts”
