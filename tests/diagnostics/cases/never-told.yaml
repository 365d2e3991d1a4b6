rulekit: 1
extends: support/base.yaml
phases:
  play:
    turn_start:
      - pick roll from 1..6
      - say: "{me} rolls {roll}"
