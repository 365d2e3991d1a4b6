rulekit: 1
extends: support/house.yaml
options:
  hand_size: 2
