the ending is asked after the move, before the exits:
  rules: {phases: {main: {exits: {again: {goto: main}}}}}
  do: set count to 99
  expect:
    over: true
    finished: true
    turns: 1
    player: 0
    moves: []
    refused: {go: game_over}
end game only takes note, and outranks goto:
  rules: {phases: {second: {enter: add 10 to count, actions: {wait: {}}}}}
  do: [end game, goto second, add 1 to count]
  expect: {over: true, phase: main, vars: {count: 1}}
by default the highest score wins and ties share the win:
  rules: {ending: {score: size(player.hand) // 2 % 2}}
  given: {zones: {hand.0: [2C, 4H], hand.3: [4H, JC]}}
  do: end game
  expect:
    scores: [1, 1, 0, 1]
    winners: [0, 1, 3]
    payoffs: [0.3333333333333333, 0.3333333333333333, 0.0, 0.3333333333333333]
    events: {spectator: [over true 1 1 0 1 0 1 3]}
the lowest score may win:
  rules: {ending: {score: size(player.hand), winner: lowest}}
  do: end game
  expect: {scores: [4, 2, 1, 0], winners: [3], payoffs: [0.0, 0.0, 0.0, 1.0]}
a condition may pick no winner:
  rules: {ending: {winner: player.out}}
  do: end game
  expect: {finished: true, winners: [], payoffs: [0.0, 0.0, 0.0, 0.0]}
a payoff replaces the share of the win:
  rules: {ending: {payoff: {is: size(player.hand) - 1, min: -1, max: 5}}}
  do: end game
  expect: {payoffs: [3.0, 1.0, 0.0, -1.0]}
a payoff past its bounds is a rule error:
  rules: {ending: {payoff: {is: size(player.hand), min: 0, max: 3}}}
  do: end game
  error: out-of-range
a failing score belongs to the last move:
  rules: {ending: {score: seven // size(player.hand)}}
  do: end game
  error: division-by-zero
at the cap the game is unfinished:
  rules: {ending: {max_moves: 2, score: size(player.hand)}}
  play: [go, go]
  expect:
    over: true
    finished: false
    player: 2
    scores: [4, 2, 1, 0]
    winners: []
    payoffs: [0.0, 0.0, 0.0, 0.0]
the cap stops a turn that never ends:
  rules: {ending: {max_moves: 2, payoff: {is: size(player.hand) + 1, min: 1, max: 9}}}
  do: keep turn
  play: [go, go]
  expect: {over: true, finished: false, payoffs: [1.0, 1.0, 1.0, 1.0]}
the cap is asked after a change of phase, and needs no next move:
  rules:
    ending: {max_moves: 1}
    phases: {second: {actions: {wait: {when: spare}}}}
  do: goto second
  expect: {over: true, finished: false, phase: second}
a game that ends on its last allowed move is finished:
  rules: {ending: {max_moves: 1}}
  do: end game
  expect: {finished: true}
a phase without actions asks the ending:
  rules: {phases: {between: {enter: set count to 99, exits: {onward: {goto: main}}}}}
  do: goto between
  expect: {finished: true, phase: between}
a phase with actions does not ask the ending on entry:
  rules: {phases: {second: {enter: set count to 99, actions: {wait: {}}}}}
  do: goto second
  expect: {over: false, moves: [wait]}
end game in enter takes effect before the turn is placed:
  rules: {phases: {second: {enter: end game, first: "players[2]", actions: {wait: {}}}}}
  do: goto second
  expect: {finished: true, player: 0}
end game in turn_start takes effect when those steps are done:
  rules: {phases: {main: {turn_start: [end game, add 1 to count]}}}
  expect: {finished: true, player: 1, vars: {count: 1}}
