rulekit: 1
extends: shiesta
name: Shiesta with no 10 on a 7
about: A 10 may not cover a 7.
rules:
  playable(rank):
    no_ten_on_seven:
      about: A 10 may not cover a 7.
      when: rank == 10 and counted_rank(top) == 7
      is: false

rulebook:
  turn:
    no_ten:
      before: face_up
      example: a 10 is refused on a 7

examples:
  a 10 is refused on a 7:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [7H], hand.0: [2C, 3C, 10C], hand.1: [KC], hand.2: [KD]}
    moves_are: [play 2 1, play 3 1]
    refused: {play 10 1: no_ten_on_seven}
  a blind 10 fails on a 7:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [7H], down.0: [10C], hand.1: [KC], hand.2: [KD]}
    play: [flip 0]
    expect:
      - 7H in players[0].hand and 10C in players[0].hand
