rulekit: 1
extends: support/base.yaml
effects:
  mine:
    after: play
    when: card.rank == 4
    do: end turn
