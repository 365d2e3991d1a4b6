rulekit: 1
extends: support/base.yaml
ending:
  score: 1
  winner lowest
  max_moves: 9
