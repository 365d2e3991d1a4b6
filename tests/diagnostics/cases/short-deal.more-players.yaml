rulekit: 1
extends: support/house.yaml
players: 3
