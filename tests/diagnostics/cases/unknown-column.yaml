rulekit: 1
extends: support/base.yaml
attributes:
  cost: 0
cards: support/artist.csv
