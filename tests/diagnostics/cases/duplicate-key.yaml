rulekit: 1
extends: support/base.yaml
ending:
  score: 1
  winner: lowest
  score: 2
