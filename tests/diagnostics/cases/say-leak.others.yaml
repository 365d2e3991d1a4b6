rulekit: 1
extends: support/base.yaml
zones:
  hand: {seen_by: others}
phases:
  play:
    actions:
      play:
        do:
          - move card to pile
          - if: next.hand.top.rank == 4
            then: {say: Oho}
