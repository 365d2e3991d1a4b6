rulekit: 1
extends: base.yaml
rules:
  fits(card):
    any_one: {when: card.rank == 1, is: true}
examples:
  a 1 is played:
    given: {zones: {hand.0: [1H, 2S], hand.1: [3S]}, rest: draw}
    play: [play 1H]
