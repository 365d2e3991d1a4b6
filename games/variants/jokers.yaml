rulekit: 1
extends: shiesta
name: Shiesta with jokers
about: Two jokers go on any card and reverse the order of play. They are not normal cards.
deck:
  jokers: {ranks: [joker], suits: none, copies: 2}
define:
  normal(rank): rank not in [2, 3, 7, 10, joker]
rules:
  playable(rank):
    joker: {about: A joker goes on any card., before: lead, when: rank == joker, is: true}
    on_joker: {about: Any card covers a joker., before: lead, when: counted_rank(top) == joker, is: true}
effects:
  joker: {about: A joker reverses play., after: lay, when: counted_rank(pile.top) == joker, do: reverse}

rulebook:
  special:
    joker:
      example: a joker covers a 7 and reverses play, and any card covers it

examples:
  a joker covers a 7 and reverses play, and any card covers it:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [7H], hand.0: [9C, joker], hand.1: [KC], hand.2: [4D, 7D, KD]}
    moves_are: [play joker 1]
    play: [play joker 1]
    then_moves_are: [play 4 1, play 7 1, play K 1]
    expect:
      - me == players[2]
  two jokers reverse play once:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [AH], hand.0: [9C, joker, joker], hand.1: [KC], hand.2: [KD]}
    play: [play joker 2]
    expect:
      - me == players[2]
  a joker does not start a pile:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [9C, joker], hand.1: [KC], hand.2: [KD]}
    refused: {play joker 1: lead}
