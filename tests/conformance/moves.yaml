moves are listed by id, with the last parameter fastest:
  rules:
    phases:
      main:
        actions:
          pair: {choose: {a: "[two - 1, 0]", b: "reversed(1..2)"}}
    vars: {two: {min: 2, max: 2}}
  play: []
  expect:
    moves: [go, pair 0 1, pair 0 2, pair 1 1, pair 1 2]
    ids: [0, 1, 2, 3, 4]
equal choices are offered once, and none never:
  rules:
    phases:
      main:
        actions:
          lay: {choose: {card: me.hand}}
          name: {choose: {suit: "[spare.top.suit] + [c.suit for c in pile]"}}
          call: {choose: {rank: "list(c.rank for c in me.hand)"}}
  play: []
  expect:
    moves: [go, lay 2C, lay 4H, lay JC, name clubs, name hearts, call 2, call 4, call J]
a later parameter uses an earlier one:
  rules:
    phases:
      main:
        actions:
          lay:
            choose:
              rank: list(c.rank for c in me.hand)
              n: 1..size(c for c in me.hand if c.rank == rank)
            require: {high: rank > pile.top.rank}
  play: []
  expect:
    moves: [go, lay 4 1, lay 4 2, lay J 1]
    refused: {lay 2 1: high, lay 3 1: rank, lay J 2: n, lay J 100000: n}
a face takes the first card that has it:
  rules: {phases: {main: {actions: {take: {choose: {card: spare}, do: move card to pile}}}}}
  given: {zones: {hand.0: [], spare: [4H, 2C, 4H, JC]}}
  play: [take 4H]
  expect: {zones: {spare: [2C, 4H, JC]}}
a hidden card is chosen by position:
  rules: {phases: {main: {actions: {flip: {choose: {card: draw}, do: move card to pile}}}}}
  play: [flip 1]
  expect:
    zones: {pile: [JH, 2H, 3C, 3S]}
    moves: [go, flip 0, flip 1, flip 2]
    refused: {flip 3: card, flip 3S: unknown_argument}
requires stop at the first that fails:
  rules:
    phases:
      main:
        actions:
          lay:
            choose: {card: me.hand}
            require: {something: spare, higher: card.rank > spare.top.rank}
  play: []
  expect: {moves: [go], refused: {lay JC: something}}
when is asked before the parameters:
  rules:
    phases:
      main:
        actions:
          lay: {when: spare, choose: {rank: "[r for r in ranks if r > spare.top.rank]"}}
  play: []
  expect: {moves: [go], refused: {lay J: when}}
a last resort waits for the other actions:
  rules: {phases: {main: {actions: {give_up: {last_resort: true}}}}}
  play: []
  expect: {moves: [go], refused: {give_up: last_resort}}
a last resort is offered when nothing else is:
  rules: {phases: {main: {actions: {go: {when: spare}, give_up: {last_resort: true}}}}}
  play: []
  expect: {moves: [give_up]}
a last resort may be ordinary:
  rules: {phases: {main: {actions: {give_up: {last_resort: not pile}}}}}
  play: []
  expect: {moves: [go, give_up]}
a last resort is not even tried while there is another move:
  rules:
    phases: {main: {actions: {give_up: {last_resort: true, when: spare.top.rank > 2}}}}
  play: []
  expect: {moves: [go], refused: {give_up: last_resort}}
the row that decides names the refusal:
  rules:
    rules:
      fits(card):
        higher: {is: card.rank > pile.top.rank}
        no_jacks: {when: card.rank == J, is: false}
    phases:
      main:
        actions:
          lay: {choose: {card: me.hand}, require: {legal: fits(card)}}
          both: {choose: {card: me.hand}, require: {legal: fits(card) and card.suit == clubs}}
          dump: {choose: {card: me.hand}, require: {stuck: not fits(card)}}
          every: {require: {all_fit: all(fits(c) for c in me.hand if c.rank > 2)}}
  play: []
  expect:
    moves: [go, lay 4H, dump 2C, dump JC]
    refused:
      lay 2C: higher
      lay JC: no_jacks
      both JC: no_jacks
      both 4H: legal
      dump 4H: higher
      every: no_jacks
text that is no move of the phase is refused:
  rules:
    phases:
      main: {actions: {lay: {choose: {card: me.hand}}}, exits: {away: {when: count == 1, goto: later}}}
      later: {actions: {rest: {}}}
  play: []
  expect:
    refused:
      dance: unknown_action
      rest: wrong_phase
      lay: arguments
      go 1: arguments
      lay 9Z: unknown_argument
advice never affects legality:
  rules:
    phases: {main: {actions: {lay: {choose: {card: me.hand}, advice: -order(card.rank)}}}}
  play: []
  expect: {moves: [go, lay 2C, lay 4H, lay JC], advice: [0, 0, -2, -3]}
a live game without a move is a rule error:
  rules: {phases: {main: {actions: {go: {when: count == 0}}}}}
  do: add 1 to count
  error: no-legal-move
an error in the next listing belongs to the move:
  rules:
    phases:
      main: {actions: {lay: {choose: {card: me.hand}, require: {up: card.rank > pile.top.rank}}}}
  do: move pile to spare
  error: none-value
