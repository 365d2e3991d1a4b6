rulekit: 1
extends: support/base.yaml
answers:
  block:
    when: mover.hand.top.rank == 1
  doubt(card):
    when: card.rank == 1
phases:
  play:
    actions:
      play:
        do:
          - invite next to block or doubt(card)
