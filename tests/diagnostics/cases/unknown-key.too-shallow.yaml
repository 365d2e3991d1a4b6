rulekit: 1
extends: support/house.yaml
target: 3
deal:
  hand: 2
actions:
  wait: {do: skip}
