rulekit: 1
extends: support/house.yaml
rules:
  fits:
    higher:
      is: card.rank < pile.top.rank
