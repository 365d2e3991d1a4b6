rulekit: 1
extends: support/base.yaml
options:
  target: {default: 5, min: 1, max: 9}
phases:
  play:
    actions:
      play:
        do:
          - add 1 to target
          - set pile to none
