rulekit: 1
extends: support/cards.yaml
cards:
  smiht: {cost: 5}
