rulekit: 1
extends: support/base.yaml
effects:
  mine:
    after: play
    when: card.colour == pile.top.colour
    do: skip
