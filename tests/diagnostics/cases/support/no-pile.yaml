rulekit: 1
extends: base.yaml
rules:
  fits:
    anything: remove
    hearts: {is: card.suit == hearts}
