rulekit: 1
extends: cquence
name: Card C-Quence with forced 1s
about: A playable 1, from any source open to you, must be played before your turn can end.
define:
  discard_tops: list(p.discard[s].top for p in me.team.players for s in suits if p.discard[s])
  in_reach: me.hand + stock_tops + discard_tops
rules:
  may_end_turn:
    ones_first:
      about: You must play a playable 1 before you end your turn.
      when: any(c.rank == 1 and fits(c, spot) for c in in_reach for spot in 0..building_piles_per_suit - 1)
      is: false

rulebook:
  turn:
    ones:
      before: discard
      text: >
        A 1 is playable when a community pile of its suit is empty. It is forced wherever you could
        play it from: the hand, the top of a stockpile or the top of a discard pile. A wild is never
        forced.
      covers: in_reach
    forced:
      before: discard
      example: a 1 in the hand must be played

examples:
  a 1 in the hand must be played:
    players: 2
    given:
      zones: {hand.0: [1H, 4S], stock.0: [5H], stock.1: [5H]}
      rest: draw
    refused: {discard 4S: ones_first, discard 1H: ones_first}
    play: [from_hand 1H 0]
    then_moves_are: [discard 4S]
  a 1 on the stockpile or a discard pile stops a pass:
    players: 2
    given:
      zones: {stock.0: [5H, 1H], discard.0.spades: [1S]}
      rest: stock.1
    refused: {pass: ones_first}
    play: [from_stock 0 0]
    then_moves_are: [from_discard 0 spades 0, from_discard 0 spades 1]
  neither a wild nor a 1 without an empty pile is forced:
    players: 2
    given:
      zones: {hand.0: [1H, WS], build.hearts.0: [1H], build.hearts.1: [WH], stock.0: [5H]}
      rest: stock.1
    moves_are: [from_hand WS 0, from_hand WS 1, discard 1H, discard WS]

clashes:
  a partner's stockpile and discards are open, but not the hand: &teams
    with: cquence-teams
    about: A 1 on your partner's stockpile or discard piles is forced too.
  a player with no stockpile keeps taking turns, and discards at home: *teams
