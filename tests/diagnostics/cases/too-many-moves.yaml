rulekit: 1
extends: support/base.yaml
vars:
  chips: {start: 5}
phases:
  play:
    actions:
      play:
        choose:
          bet: 1..chips
          side_bet: 1..chips
