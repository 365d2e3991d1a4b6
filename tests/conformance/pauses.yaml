each is asked in turn, as me, and the steps go on where they paused:
  rules: &signing
    answers:
      sign: {do: set count to count * 10 + me.seat + 1}
      other: {do: set who to me}
  do: [set count to 9, ask others to sign, set length to me.seat + count]
  play: [go, sign, sign, sign]
  expect: {vars: {count: 9234, length: 9234}, player: 1, turns: 1, moves_made: 4}
only one is asked at a time:
  rules: *signing
  do: ask others to sign or other
  play: [go, sign]
  expect: {actors: [2], moves: [sign, other], turns: 0, vars: {count: 2}}
others follows the direction, and leaves out those who sit out:
  rules: {<<: *signing, phases: {main: {sits_out: player.out}}}
  do: [reverse, "set players[2].out to true", ask others to sign]
  play: [go, sign, sign]
  expect: {vars: {count: 42}, turns: 1}
a seat that is named twice is asked once, and none is nobody:
  rules: *signing
  do: ask [next, who, next] to sign
  play: [go, sign]
  expect: {vars: {count: 2}, turns: 1}
a seat with no legal answer is passed over:
  rules: &paying
    answers:
      pay: {choose: {card: me.hand}, do: move card to mover.hand}
  do: ask others to pay
  play: [go, pay 3H, pay 4C]
  expect: {zones: {hand.0: [2C, 3H, 4C, 4H, 4H, JC]}, turns: 1, moves_made: 3}
an argument has the value that it had when the question was put:
  rules:
    answers:
      bid(most): {choose: {n: 1..most}, do: add n to count}
  do: ask others to bid(min(two, 3) + min(count, 0))
  play: [go, bid 2]
  expect: {moves: [bid 1, bid 2]}
a let and a loop outlive a pause:
  rules: *signing
  do:
    - let before = list(pile)
    - move pile to spare
    - for: card in before
      do: [ask me to sign, move card under pile]
  play: [go, sign, sign, sign]
  expect: {zones: {pile: [3C, 2H, JH]}, vars: {count: 111}, turns: 1}
a pause does not start the turn again, and a skip stands:
  rules: {<<: *signing, phases: {main: {turn_start: add 1 to length}}}
  do: [skip, ask next to sign]
  play: [go, sign]
  expect: {player: 2, turns: 1, vars: {length: 1}}
a kept turn is the mover's:
  rules: *signing
  do: [keep turn, ask next to sign]
  play: [go, sign]
  expect: {player: 0, turns: 0}
an answer that keeps the turn takes it:
  rules: {answers: {grab: {do: keep turn}}}
  do: ["ask players[2] to grab"]
  play: [go, grab]
  expect: {player: 2, turns: 1}
the mover's own answer keeps the turn:
  rules: {answers: {grab: {do: keep turn}}}
  do: [ask me to grab]
  play: [go, grab]
  expect: {player: 0, turns: 0}
a noted goto waits for the answers:
  rules: {<<: *signing, phases: {after: {actions: {wait: {}}}}}
  do: [goto after, ask others to sign]
  play: [go, sign, sign]
  expect: {phase: main, actors: [3]}
an answer steers the paused move:
  rules: {answers: {grab: {do: give turn to me}}}
  do: ["ask players[2] to grab", set who to me]
  play: [go, grab]
  expect: {player: 2, turns: 1, vars: {who: 0}}
the ending is tried once, after all the answers:
  rules: {answers: {toggle: {do: set count to 99 - count}}}
  do: ask take(others, 2) to toggle
  play: [go, toggle, toggle]
  expect: {over: false, vars: {count: 0}}
turn_start and enter may pause:
  rules:
    <<: *signing
    phases: {after: {enter: ask me to sign, turn_start: ask next to sign, actions: {wait: {}}}}
  do: goto after
  play: [go, sign, sign]
  expect: {phase: after, player: 1, moves: [wait], vars: {count: 13}}

those asked together may answer in any order, and act in theirs:
  rules: *signing
  do: ask others together to sign
  play: [go, "3: sign", "1: sign", "2: sign"]
  expect: {vars: {count: 234}, moves_made: 4}
an answer given together does nothing yet, and only its seat is told:
  rules: *paying
  do: ask others together to pay
  play: [go, "2: pay 4C"]
  expect:
    actors: [1]
    moves_made: 1
    zones: {hand.2: [4C]}
    events: {2: [choose 2 pay 4C], 1: [], spectator: []}
all choose from the same state:
  rules: {answers: {claim: {when: count == 0, do: add 1 to count}}}
  do: ask others together to claim
  play: [go, claim, claim, claim]
  expect: {vars: {count: 3}}

an invitation is open to all who can answer:
  rules: &blocking
    answers:
      block: {when: me.hand, do: set who to me}
  do: &invitation [{invite: others to block, else: set count to 5}]
  expect: {actors: [1, 2], moves: [block, decline]}
the first in order who answers closes it:
  rules: *blocking
  do: *invitation
  play: [go, "2: block", "1: block"]
  expect: {vars: {who: 1, count: 0}, moves_made: 2, turns: 1}
it does not wait for those who come later:
  rules: *blocking
  do: *invitation
  play: [go, block]
  expect: {vars: {who: 1}, turns: 1}
a later answer stands once those before it decline:
  rules: *blocking
  do: *invitation
  play: [go, "2: block", "1: decline"]
  expect: {vars: {who: 2, count: 0}, moves_made: 2}
else runs when all decline, and a decline is no move:
  rules: *blocking
  do: *invitation
  play: [go, decline, decline]
  expect: {vars: {who: null, count: 5}, moves_made: 1, turns: 1}
else runs when nobody can answer:
  rules: *blocking
  do: [{invite: "players[3] to block", else: set count to 5}]
  expect: {vars: {count: 5}, turns: 1}

later steps run after the others, first in and first out, with their values:
  rules:
    procedures:
      note(n):
        - set count to count * 10 + n
        - {if: n < 3, then: later run note(n + 3)}
  do: [later run note(1), later run note(2), run note(7)]
  expect: {vars: {count: 71245}, turns: 1, moves_made: 1}
a later step keeps its me:
  rules: &countering
    answers:
      counter: {do: [set count to count * 10 + me.seat + 1, later invite next to counter]}
  do: later invite next to counter
  play: [go, counter, counter, decline]
  expect: {vars: {count: 23}, player: 1}
later steps cannot go on for ever:
  rules: {procedures: {again(): later run again()}}
  do: run again()
  error: endless-later
max_moves stops a chain of answers:
  rules: {<<: *countering, ending: {max_moves: 3}}
  do: later invite next to counter
  play: [go, counter, counter]
  expect: {over: true, finished: false, moves_made: 3}

only picks that can become a legal set are offered:
  rules: &melding
    phases:
      main:
        actions:
          meld:
            choose: {cards: {some: 2..3, from: me.hand}}
            require: {suited: "all(c.suit == cards[0].suit for c in cards)"}
            do: move cards to spare
  given: &long_hand {zones: {hand.0: [2C, 4H, 4H, JC, 2S], draw: [3S, 4S, JS]}}
  play: []
  expect: {moves: [go, meld 2C ..., meld 4H ..., meld JC ...]}
a set that is begun must go on, and twins are two picks:
  rules: *melding
  given: *long_hand
  play: [meld 4H ...]
  expect: {moves: [meld 4H ...], moves_made: 0, events: {0: [choose 0 meld 4H ...], 1: []}}
a set is one move, and sorted:
  rules: *melding
  given: *long_hand
  play: [meld JC ..., meld 2C ..., meld done]
  expect: {zones: {spare: [2C, JC]}, moves_made: 1, player: 1}
a whole set is refused by its rule:
  rules: *melding
  given: *long_hand
  play: []
  expect: {refused: {meld 2C 2S: suited, meld 2C: cards, meld 3H 4H: cards}}
an answer may pick a set:
  rules:
    answers:
      dump: {choose: {cards: {some: 2, from: me.hand}}, do: move cards to spare}
  do: ask players together to dump
  play: [go, "1: dump joker 3H", dump 4H 4H]
  expect: {zones: {spare: [4H, 4H, 3H, joker]}, moves_made: 3, turns: 1}
