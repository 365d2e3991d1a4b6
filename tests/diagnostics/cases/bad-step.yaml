rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do:
          - move card into pile
          - deal 1 to me.hand
          - move: card to pile
          - if pile:
              - reverse
          - if: pile
            do: reverse
          - else: reverse
          - if: pile
            then: reverse
            elif: draw
          - for: players
            do: reverse
          - keep
          - let top pile.top
          - move top to pile
