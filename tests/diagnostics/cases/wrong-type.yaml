rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: size(pile)
        advice: card.rank
        do:
          - give turn to 1
          - move card to me
