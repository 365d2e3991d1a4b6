rulekit: 1
extends: cquence
name: Card C-Quence without wild discards
about: A wild may be discarded only from a hand of nothing else.
rules:
  may_discard(card):
    wilds_last:
      about: A wild may be discarded only from a hand of nothing else.
      when: card.rank == W
      is: all(c.rank == W for c in me.hand)

rulebook:
  special:
    kept: {example: a wild stays while there is another card}

examples:
  a wild stays while there is another card:
    players: 2
    given:
      zones: {hand.0: [4H, WS], stock.0: [5H], stock.1: [5H]}
      rest: draw
    moves_are: [from_hand WS 0, from_hand WS 1, discard 4H]
    refused: {discard WS: wilds_last}
  a hand of wilds may discard one:
    players: 2
    given:
      zones: {hand.0: [WH, WS], stock.0: [5H], stock.1: [5H]}
      rest: draw
    play: [discard WS]
    expect:
      - players[0].discard[spades].top == WS

clashes:
  neither a wild nor a 1 without an empty pile is forced:
    with: forced-ones
    about: You never have to play a wild, but may discard one only from a hand of nothing else.
