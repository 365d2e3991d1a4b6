rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do: move known(next.hand) to pile
