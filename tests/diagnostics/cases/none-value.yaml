rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    anything:
      is: card.rank > pile.top.rank
