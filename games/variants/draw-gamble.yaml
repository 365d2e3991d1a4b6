rulekit: 1
extends: shiesta
name: Shiesta with a gamble on the draw
about: Instead of taking the pile, you may try the top card of the draw pile blind.
phases:
  play:
    actions:
      gamble:
        about: Instead of taking the pile, try the top card of the draw pile blind.
        refusal: A gamble needs a pile to answer and a card to draw.
        say: "{me} gambles on the draw pile and turns up {draw.top}"
        when: pile and draw
        last_resort: not free_to_pick_up
        advice: 1
        do: run try_blind(draw.top)

rulebook:
  turn:
    gamble:
      before: answering
      text: >
        Whenever you may take the pile, you may instead gamble: turn up the top card of the draw
        pile, if there is one. If it may be played, it is, with its effect. If not, take it into
        your hand with the whole pile.
      covers: play.gamble
    gambling: {example: an unlucky card is taken with the pile}

examples:
  a lucky card is played, with its effect:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {pile: [KH], draw: [10C], hand.0: [4C], hand.1: [KC], hand.2: [KD]}
    moves_are: [pick_up, gamble]
    play: [gamble]
    expect:
      - KH in burned and size(players[0].hand) == 1
  an unlucky card is taken with the pile:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [KH], draw: [5C], hand.0: [4C], hand.1: [KC], hand.2: [KD]}
    play: [gamble]
    expect:
      - 5C in players[0].hand and KH in players[0].hand
      - me == players[1]
  there is no gamble for a player who can play:
    players: 3
    given:
      <<: *midgame
      zones: {pile: [KH], draw: [5C], hand.0: [AC], hand.1: [KC], hand.2: [KD]}
    moves_are: [play A 1]
