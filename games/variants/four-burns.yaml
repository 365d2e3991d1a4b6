rulekit: 1
extends: shiesta
name: Shiesta where four burn
about: Four cards of one rank on top, from one player or several, burn the pile.
define:
  four_alike: size(c for c in take_last(pile, 4) if counted_rank(c) == counted_rank(pile.top)) == 4
effects:
  four_of_a_kind:
    about: Four of a kind burn the pile. Four 3s act only as 3s, and 10s burn it anyway.
    after: lay
    when: four_alike and counted_rank(pile.top) not in [3, 10]
    do: run burn
zones:
  pile: {shows: 3}

rulebook:
  special:
    four_alike:
      before: burn
      text: >
        Four of a kind are the top four cards of the pile, when all are of one rank. They may come
        from one player or from several.
      covers: four_alike
    burning: {example: four from one player burn the pile}

examples:
  four from one player burn the pile:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [5H], hand.0: [4C, 9C, 9D, 9H, 9S], hand.1: [KC], hand.2: [KD]}
    play: [play 9 4]
    expect:
      - not pile and 5H in burned
      - me == players[1]
  a fourth 7 burns the pile and still reverses play:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [7D, 7H, 7S], hand.0: [4C, 7C], hand.1: [KC], hand.2: [KD]}
    play: [play 7 1]
    expect:
      - not pile
      - me == players[2]
  four 3s act only as 3s:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [5H], hand.0: [3C, 3D, 3H, 3S, 4C], hand.1: [KC], hand.2: [KD]}
    play: [play 3 4]
    expect:
      - 5H in players[1].hand
      - me == players[2]
