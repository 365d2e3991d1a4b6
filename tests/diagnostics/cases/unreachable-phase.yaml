rulekit: 1
extends: support/base.yaml
phases:
  scoring:
    enter: end game
