rulekit: 1
extends: support/house.yaml
effects:
  four:
    about: A 4 skips.
    after: play
    when: card.rank == 4
    do: skip
