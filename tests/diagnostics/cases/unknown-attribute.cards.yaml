rulekit: 1
extends: support/base.yaml
attributes:
  cost: 0
cards:
  imp: {cots: 4, copies: 2}
  1: {copies: 2}
rules:
  fits(card):
    anything: {is: card.price > 0 and cost < 3}
