rulekit: 1
extends: base.yaml
rules:
  fits(card):
    no_hearts: {when: card.suit == hearts and not pile, is: false}
