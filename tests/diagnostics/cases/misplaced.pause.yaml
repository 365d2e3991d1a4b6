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
          - invite next to block
define:
  blocked: ask next to block
deal:
  ask: players to block
ending:
  when: invite others to block
invariants:
  sound: later run check
