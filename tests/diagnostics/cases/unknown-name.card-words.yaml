rulekit: 1
extends: support/base.yaml
effects:
  mine:
    after: play
    when: card.suit == red or card.rank != even or card.rank == joker
    do: skip
