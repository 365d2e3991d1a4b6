rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do: move 4S to pile
