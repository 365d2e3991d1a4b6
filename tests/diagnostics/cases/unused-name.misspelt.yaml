rulekit: 1
extends: support/house.yaml
options:
  equal_rank: true
