rulekit: 1
extends: shiesta
name: Shiesta where the burner leads
about: Whoever burns the pile, in any way, starts the next one.
effects:
  burner_leads:
    about: Whoever burns the pile starts the next one.
    after: burn
    do: keep turn

rulebook:
  special:
    burn: A pile that leaves the game is burned. A pile that a player takes is not.
    leading: {example: a 10 is followed by a lead}

examples:
  a 10 is followed by a lead:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [KH], hand.0: [2C, 4C, 10C], hand.1: [KC], hand.2: [KD]}
    play: [play 10 1]
    then_moves_are: [play 4 1]
  a 3 is not a burn:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [KH], hand.0: [3C, 4C], hand.1: [KC], hand.2: [KD]}
    play: [play 3 1]
    expect:
      - me == players[2]

clashes:
  four from one player burn the pile: &four
    with: four-burns
    about: Four of a kind is a burn, so it gives the lead too.
  a fourth 7 burns the pile and still reverses play: *four
  two nines complete four, and the next player leads:
    with: cut-in
    about: Whoever cuts in and burns the pile starts the next one.
