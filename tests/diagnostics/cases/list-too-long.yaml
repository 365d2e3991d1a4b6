rulekit: 1
extends: support/base.yaml
ending:
  score: sum(1..5000)
