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
          - if: any(c.rank == 1 for c in next.hand)
            then: later invite next to block
          - ask (p for p in others if p.hand.top.rank == 1) to block
