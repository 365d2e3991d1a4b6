rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: fits(pile.top, me) and size(pile, draw) > 0
