rulekit: 1
extends: support/base.yaml
phases:
  play:
    turn_start:
      - while: size(me.hand) < 60
        do: deal 1 from draw to me.hand
