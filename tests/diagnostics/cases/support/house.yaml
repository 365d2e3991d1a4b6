# A base with options, definitions and text, for the cases about variants.
rulekit: 1
extends: base.yaml
options:
  equal_ranks: {default: false}
  target: {default: 5, min: 1, max: 9}
deal:
  each_player: {hand: hand_size}
zones:
  won: {per: suit, seen_by: all}
vars:
  burns: {start: 0}
define:
  hand_size: 3
rules:
  fits(card):
    higher:
      about: A card must be higher than the top card.
      when: pile
      is: card.rank > pile.top.rank or (equal_ranks and card.rank == pile.top.rank)
effects:
  refill: {after: play, do: fill me.hand to hand_size from draw}
  four:
    about: A 4 is set aside.
    after: play
    when: card.rank == 4 and burns < target
    do:
      - move card to won[card.suit]
      - add 1 to burns
phases:
  play:
    actions:
      take:
        about: Take the pile.
        when: pile
        last_resort: true
        do: move pile to me.hand
