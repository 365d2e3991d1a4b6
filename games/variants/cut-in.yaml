rulekit: 1
extends: four-burns
name: Shiesta with cutting in
about: Complete four of a kind out of turn, unless on a player's last card. Nobody loses a turn.
answers:
  cut_in(rank):
    about: Play all you have of the top card's rank, if that makes four. Never a face-down card.
    refusal: You cannot make four of a kind.
    say: "{me} cuts in with {of_rank(rank)}"
    when: size(c for c in take_last(pile + of_rank(rank), 4) if counted_rank(c) == rank) == 4
    advice: 1
    do: run lay(of_rank(rank))
procedures:
  offer: {if: pile and not four_alike, then: invite others to cut_in(counted_rank(pile.top))}
effects:
  cutting: {after: lay, when: cards_left(me) > 0, do: later run offer}

rulebook:
  special:
    cut_in:
      text: >
        After a play that leaves cards on the pile, any other player may cut in, out of turn, if all
        their cards of the top card's rank would make four in a row on top. They play all of those
        cards, from the hand or, if that is empty, from the face-up row, but never face down. They
        draw as usual, and the cards have their effect. Nobody loses a turn by it, and nobody may
        cut in on a player's last card. If several can, the first in the order of play has the
        right.
      covers: [cut_in, cutting, offer]
    cutting_in:
      example: two nines complete four, and the next player leads

examples:
  two nines complete four, and the next player leads:
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [5H], draw: [AS, AH], hand.0: [4C, 6C, 8C, 9C, 9D, JC], hand.1: [KC],
              hand.2: [4D, 9H, 9S], hand.3: [KD]}
    play: [play 9 2, cut_in]
    expect:
      - not pile and 5H in burned
      - AS in players[2].hand
      - me == players[1]
  three of a kind is not enough:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [4C, 9C], hand.1: [KC], hand.2: [4D, 9H, 9S]}
    play: [play 9 1]
    then_moves_are: [play K 1]
  the face-up row cuts in once the hand is gone, and may win:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [4C, 9C, 9D, 9H], hand.1: [KC], up.2: [9S]}
    play: [play 9 3, cut_in]
    winners: [2]
  a face-down card never cuts in:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [4C, 9C, 9D, 9H], hand.1: [KC], down.2: [9S]}
    play: [play 9 3]
    then_moves_are: [play K 1]
  a blind card may be cut in on:
    players: 3
    given:
      <<: *midgame
      zones: {down.0: [9C, 4C], hand.1: [KC], hand.2: [4D, 9D, 9H, 9S]}
    play: [flip 0]
    then_moves_are: [cut_in, decline]
  nobody cuts in on a last card:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [9C, 9D], hand.1: [KC], hand.2: [9H, 9S]}
    play: [play 9 2]
    winners: [0]

clashes:
  the face-up row cuts in once the hand is gone, and may win: &out
    with: last-one-loses
    about: A player who goes out, by cutting in or not, only drops out, and the others play on.
  nobody cuts in on a last card: *out
