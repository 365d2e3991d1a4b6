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
          - ask others for block
          - ask to block
          - ask others to block together
          - ask others to block and pay
          - ask me to move card to pile
          - invite others to block else skip
          - invite others to block if pile
          - later
          - later invite others block
          - offer others to block
          - invite: others to block
            then: skip
          - ask: me
            to: block
          - ask everyone to block
