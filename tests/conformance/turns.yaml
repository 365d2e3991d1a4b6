the turn passes clockwise and is counted:
  play: [go, go, go, go, go]
  expect: {player: 1, turns: 5, moves_made: 5}
reverse acts at once, and me stays fixed:
  do: [reverse, set who to next, set count to me.seat]
  expect: {vars: {who: 3, count: 0}, player: 3, direction: -1, events: {1: [reverse -1, turn 3]}}
a kept turn is not counted and does not start again:
  rules: {phases: {main: {turn_start: add 1 to count}}}
  do: [keep turn, skip]
  expect: {player: 0, turns: 0, vars: {count: 0}}
skips lapse with a kept turn:
  rules: {phases: {main: {actions: {wait: {}}}}}
  do: [keep turn, skip]
  play: [go, wait]
  expect: {player: 1, turns: 1}
skips add up, and next ignores them:
  do: [skip, skip 1, set who to next]
  expect: {player: 3, vars: {who: 1}, events: {0: [skip 1, skip 2, turn 3]}}
skips go round and round:
  do: skip 400 + two
  expect: {player: 3}
give turn outranks keep turn and skips, and the later one counts:
  do: ["give turn to players[1]", "give turn to players[2]", keep turn, skip]
  expect: {player: 2, turns: 1}
a turn given to oneself is a new turn:
  rules: {phases: {main: {turn_start: add 1 to count}}}
  do: give turn to me
  expect: {player: 0, turns: 1, vars: {count: 1}}
a given turn lapses:
  rules: {phases: {main: {actions: {wait: {}}}}}
  do: give turn to players[2]
  play: [go, wait]
  expect: {player: 3}
turn_start runs for the new seat:
  rules: {phases: {main: {turn_start: set who to me}}}
  expect: {vars: {who: 1}}
a seat that sits out gets no turn and is not next:
  rules: &sitting {phases: {main: {sits_out: player.out}}}
  given: {vars: {out.1: true}}
  do: set who to next
  expect: {player: 2, vars: {who: 2}}
skips count only seats that are in:
  rules: *sitting
  given: {vars: {out.1: true}}
  do: skip
  expect: {player: 3}
a seat that sits out cannot keep the turn:
  rules: *sitting
  do: [set me.out to true, keep turn]
  expect: {player: 1, turns: 1}
a turn given to a seat that sits out goes to the next one in:
  rules: *sitting
  given: {direction: -1, vars: {out.2: true}}
  do: give turn to players[2]
  expect: {player: 1}
the last seat in follows itself:
  rules: *sitting
  given: {vars: {out.1: true, out.2: true, out.3: true}}
  do: [set who to next, skip]
  expect: {player: 0, turns: 1, vars: {who: 0}}
a turn that nobody can take is a rule error:
  rules: *sitting
  do: [{for: p in players, do: set p.out to true}]
  error: everyone-sits-out
who sits out is settled for all seats:
  rules: {phases: {main: {sits_out: seven // size(player.hand) == 0}}}
  error: division-by-zero

the first exit that holds enters a phase:
  rules:
    phases:
      main:
        exits:
          never: {when: turns == 0, goto: main}
          now: {when: turns == 1, goto: second}
          also: {goto: main}
      second: {actions: {wait: {}}}
  do: skip
  expect: {phase: second, turns: 0, player: 1, events: {2: [phase second, turn 1]}}
the later goto outranks the exits and waits for the steps:
  rules:
    phases:
      main: {exits: {stay: {goto: main}}}
      second: {actions: {wait: {}}, enter: set length to count}
  do: [goto main, goto second, add 5 to count]
  expect: {phase: second, vars: {length: 5}}
enter runs before first, and first before turn_start:
  rules:
    phases:
      second:
        enter: [set count to 3, set length to me.seat]
        first: players[count]
        turn_start: set who to me
        actions: {wait: {}}
  do: [goto second, "give turn to players[1]"]
  expect: {player: 3, vars: {who: 3, length: 0}}
a first seat that sits out is passed over:
  rules:
    phases:
      second: {first: "players[2]", sits_out: player.seat == 2, actions: {wait: {}}}
  do: goto second
  expect: {player: 3}
a kept turn carries into a phase and starts anew:
  rules:
    phases:
      second: {turn_start: add 1 to count, actions: {wait: {}}}
  do: [keep turn, goto second]
  expect: {player: 0, phase: second, vars: {count: 1}}
a given turn carries over a phase without actions:
  rules:
    phases:
      between: {enter: add 1 to count, exits: {onward: {goto: main}}}
  do: ["give turn to players[3]", goto between]
  expect: {player: 3, phase: main, turns: 0, vars: {count: 1}}
a skip in enter counts:
  rules: {phases: {second: {enter: skip, actions: {wait: {}}}}}
  do: goto second
  expect: {player: 2}
a goto in enter leaves before any turn:
  rules:
    phases:
      second: {enter: goto main, turn_start: add 1 to count, actions: {wait: {}}}
  do: goto second
  expect: {phase: main, player: 1, vars: {count: 0}}
a goto in turn_start takes effect when those steps are done:
  rules:
    phases:
      main: {turn_start: [goto second, add 1 to count]}
      second: {actions: {wait: {}}}
  expect: {phase: second, player: 2, vars: {count: 1}}
a phase without actions must leave:
  rules: {phases: {between: {exits: {onward: {when: count == 1, goto: main}}}}}
  do: goto between
  error: no-way-out
64 phases may be entered in one move:
  rules: &looping
    phases:
      between:
        enter: add -1 to length
        exits: {done: {when: length == 0, goto: main}, again: {goto: between}}
  do: [set length to 63, goto between]
  expect: {phase: main}
65 may not:
  rules: *looping
  do: [set length to 64, goto between]
  error: phase-loop
seat 0 starts the game, after the first phase's steps:
  rules: {phases: {main: {enter: set count to size(draw), turn_start: set who to me}}}
  given: deal
  play: []
  expect: {player: 0, turns: 0, moves_made: 0, vars: {count: 6, who: 0}}
the game starts with the next seat if seat 0 sits out:
  rules: {phases: {main: {sits_out: player.seat == 0}}}
  given: deal
  play: []
  expect: {player: 1}
