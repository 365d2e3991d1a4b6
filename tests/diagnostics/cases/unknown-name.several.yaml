rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: pile.top.suit != harts or not Pile
        do: move crad to pile
ending:
  winner: lowset
