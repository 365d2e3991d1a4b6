rulekit: 1
extends: support/base.yaml
phases:
  play:
    turn_start:
      - let n = 0
      - while: n < 3
        do: let n = n + 1
