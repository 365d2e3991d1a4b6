rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: [1, 2] != []
        say: {me} plays {card}
        advice: pile ? 1 : 0
        about: Remember: one card.
