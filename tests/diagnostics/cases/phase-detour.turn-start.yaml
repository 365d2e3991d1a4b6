rulekit: 1
extends: support/base.yaml
phases:
  play:
    turn_start: deal 1 from draw to me.hand
    actions:
      cast:
        do: [keep turn, goto aim]
  aim:
    actions:
      target:
        do: [keep turn, goto play]
