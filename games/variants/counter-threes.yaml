rulekit: 1
extends: shiesta
name: Shiesta with counter-threes
about: The victim of a 3 may answer with a 3, and nothing else, and pass the pile on.
define:
  free_to_pick_up: voluntary_pickup or counted_rank(pile.top) == 3
rules:
  playable(rank):
    counter: {about: Only a 3 answers a 3., when: counted_rank(pile.top) == 3, is: rank == 3}
effects:
  three: remove # The 3s wait on the pile until someone takes it.
procedures:
  take_pile:
    - move (c for c in pile if c.rank == 3) to burned
    - move pile to me.hand

rulebook:
  turn:
    no_choice: If you can play, you must, unless a 3 is on top of the pile.
    by_choice:
      covers: free_to_pick_up
  special:
    three: remove
    counter:
      before: two
      text: >
        A 3 stays on the pile, and the next player is its victim. The victim may play one or more
        3s, which makes the next player the victim, or else take the pile, even if they hold a 3. A
        victim who has only face-down cards may try one. When the pile is taken, its 3s leave the
        game.
      covers: take_pile
    countering: {example: the last victim takes the pile without the 3s}
  reference:
    three: remove
    counter:
      before: three
      text: >
        3: goes on any card. The next player plays a 3 or takes the pile.
      covers: [playable.counter, take_pile]

examples:
  the victim may answer with a 3 or take the pile:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [9H], hand.0: [3C, 4C], hand.1: [2D, 3D, 10D, AD], hand.2: [KD]}
    play: [play 3 1]
    then_moves_are: [play 3 1, pick_up]
  the last victim takes the pile without the 3s:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [9H], hand.0: [3C, 4C], hand.1: [3D, AD], hand.2: [KD]}
    play: [play 3 1, play 3 1, pick_up]
    expect:
      - size(players[2].hand) == 2 and 9H in players[2].hand
      - 3C in burned and 3D in burned
      - me == players[0]
  a blind answer fails unless it is a 3:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [9H, 3C], down.0: [10C], hand.1: [KC], hand.2: [KD]}
    moves_are: [flip 0, pick_up]
    play: [flip 0]
    expect:
      - size(players[0].hand) == 2 and 3C in burned

clashes:
  counter over glass: {with: glass-eights, about: An 8 does not answer a 3.}
  counter over joker: {with: jokers, about: A joker does not answer a 3.}
  a 3 is not a burn:
    with: burner-leads
    about: A 3 gives nobody the lead. Its victim may answer it.
  four 3s act only as 3s:
    with: four-burns
    about: Four 3s burn nothing, and wait on the pile for an answer.
  a 3 strikes the next player who is still in:
    with: last-one-loses
    about: The next player who is still in may answer a 3.
