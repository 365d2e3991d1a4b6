rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: pile.top == 4 or pile.top.suit == hearts or spades
