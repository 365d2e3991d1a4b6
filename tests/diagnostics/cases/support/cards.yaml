rulekit: 1
extends: ./base.yaml
attributes:
  cost: 0
cards:
  smith: {cost: 4}
