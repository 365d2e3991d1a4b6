rulekit: 1
extends: base.yaml
ending:
  max_moves: 99
