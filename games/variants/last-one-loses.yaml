rulekit: 1
extends: shiesta
name: Shiesta where the last one loses
about: Players drop out as they finish. The last to hold cards loses.
phases:
  play:
    sits_out: cards_left(player) == 0
ending:
  about: The last player to hold cards loses, and all the others share the win.
  when: size(p for p in players if cards_left(p) > 0) <= 1
labels:
  out: {per: player, when: cards_left(player) == 0, text: out}

rulebook:
  aim:
    out: >
      Do not be the last to hold cards. Get rid of your hand, then your face-up row, then your
      face-down row.
  end:
    winner:
      text: >
        A player who has no cards left drops out, and play passes them by. The last card may be a
        special one. The game ends when only one player has cards. That player loses, and all the
        others share the win.
      covers: [ending.when, ending.winner, play.sits_out]
    last: {example: the last to hold cards loses}

examples:
  play goes on without a player who is out:
    players: 3
    given:
      <<: &midgame {phase: play, vars: {opened: true}, rest: burned}
      zones: {hand.0: [4C], hand.1: [5C, KC], hand.2: [6C, 8C]}
    play: [play 4 1, play 5 1, play 6 1]
    expect:
      - me == players[1]
    over: false
  a 3 strikes the next player who is still in:
    given:
      <<: *midgame
      zones: {pile: [9H], hand.0: [3C, 4C], hand.2: [KC], hand.3: [KD]}
    play: [play 3 1]
    expect:
      - not players[1].hand and 9H in players[2].hand
      - me == players[3]
  the last to hold cards loses:
    players: 3
    given:
      <<: *midgame
      zones: {hand.0: [4C], hand.1: [5C], hand.2: [6C, 8C]}
    play: [play 4 1, play 5 1]
    finished: true
    winners: [0, 1]
    scores: [0, 0, 2]
