rulekit: 1
extends: support/base.yaml
answers:
  seize:
    choose: {card: known(next.hand)}
phases:
  play:
    actions:
      play:
        when: known(next.hand)
      search:
        do: ask me to seize
