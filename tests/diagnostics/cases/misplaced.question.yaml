rulekit: 1
extends: support/base.yaml
answers:
  block:
    choose: {mine: me.hand}
    do: move mine to pile
phases:
  play:
    actions:
      play:
        do:
          - invite others together to block
          - later skip
