rulekit: 1
extends: support/base.yaml
answers:
  seize:
    choose:
      card: known(take(next.hand, 2))
phases:
  play:
    actions:
      search:
        do:
          - show take(next.hand, 2) to me
          - ask me to seize
