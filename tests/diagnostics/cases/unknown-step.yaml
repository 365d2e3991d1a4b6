rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do:
          - mvoe card to pile
          - Reverse
          - burn
          - draw 1 from draw
          - points += 1
          - say hello
