rulekit: 1
extends: support/base.yaml
ranks: [1, 2, 3, J]
phases:
  play:
    actions:
      play:
        when: my.hand and previous.hand
        advice: 1 if card.rank == jack else bonus
        do: move card to pile and reverse
