rulekit: 1
extends: support/base.yaml
define:
  pips(card): 11 if card.rank == 1 else card.rank
phases:
  play:
    actions:
      play:
        when: me.hand == 0 or 2 in me.hand
        advice: pips(card)
        do:
          - skip next
          - if: card.rank == 2 or 3
            then: reverse
