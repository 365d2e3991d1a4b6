rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    hearts_only:
      is: card.suit == hearts
