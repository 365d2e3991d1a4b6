a var stays on its card, and not on its twin:
  rules: &counters
    vars:
      wounds: {per: card, start: 0, min: 0, max: 3}
      brand: {per: card, start: false, keep: true}
  do: ["add 2 to me.hand[1].wounds", "set count to sum(c.wounds for c in me.hand)"]
  expect:
    vars: {count: 2}
    card_vars: {hand.0: {2: {wounds: 2}}}

passing a bound is a rule error:
  rules: *counters
  do: add 4 to pile.top.wounds
  error: out-of-range

a var of no card is none, and cannot be set:
  rules: *counters
  do: ["set unset to spare.top.wounds", "set spare.top.wounds to 1"]
  error: none-value

every way of changing zone resets it, unless it is kept:
  rules:
    <<: *counters
    zones: {bank: {seen_by: all, restock: spare}}
  given:
    zones:
      draw: [2S, 3S: &both {wounds: 1, brand: true}, 4S: *both]
      pile: [JH: *both, 2H: *both]
      spare: [3C: *both]
      hand.2: [4C: *both]
    rest: hand.3
  do:
    - move pile.top to players[1].hand
    - deal 1 from draw to players[1].hand
    - fill players[1].hand to 5 from draw
    - deal 1 from bank to pile
    - move players[2].hand to spare
  expect:
    zones: {hand.1: [2H, 3H, 3S, 4S, joker]}
    card_vars:
      pile: {0: *both, 1: &kept {brand: true}}
      spare: {0: *kept}
      hand.1: {0: *kept, 2: *kept, 3: *kept}

moving within a zone and shuffling keep it:
  rules: *counters
  given: {zones: {pile: [JH, 2H, 3C: {wounds: 1}], hand.2: [], spare: [4C: {wounds: 2}]}}
  do: [move pile.top under pile, shuffle spare, move spare to spare]
  expect: {card_vars: {pile: {0: {wounds: 1}}, spare: {0: {wounds: 2}}}}

a new deal resets all but the kept ones:
  rules: *counters
  given: {zones: {draw: [2S: *both, 3S, 4S, JS], pile: [JH: *both, 2H, 3C]}}
  do:
    - redeal
    - let cards = draw + [c for p in players for c in p.hand]
    - set count to sum(c.wounds for c in cards) + 10 * size(c for c in cards if c.brand)
  expect: {vars: {count: 20}}

twins in a sorted zone go by their vars:
  rules: *counters
  given: &hurt {zones: {hand.0: [4H: {wounds: 2}, 4H: {wounds: 1}], spare: [2C, JC]}}
  do: ["set count to me.hand[0].wounds", "add 2 to me.hand[0].wounds", "set two to me.hand.top.wounds"]
  expect: {vars: {count: 1, two: 3}}

twins that differ are two choices:
  rules: &hitting
    <<: *counters
    phases:
      main:
        actions:
          go: {choose: {card: me.hand}, advice: card.wounds, do: add 1 to card.wounds}
  given: *hurt
  play: []
  expect: {moves: [go 4H, go 4H.2], advice: [1, 2], refused: {go 4H.3: unknown_argument}}

the second twin is the one that is played, and events name only its face:
  rules: *hitting
  given: *hurt
  play: [go 4h.2]
  expect:
    card_vars: {hand.0: {0: {wounds: 1}, 1: {wounds: 3}}}
    events:
      0: [action 0 go 4H, set_card 4H hand.0 1 wounds 3]
      1: ["action 0 go ?", "set_card none hand.0 none wounds 3"]

twins that look alike are one choice:
  rules: *hitting
  play: []
  expect: {moves: [go 2C, go 4H, go JC]}

but either may be typed:
  rules: *hitting
  play: [go 4H.2]
  expect: {card_vars: {hand.0: {2: {wounds: 1}}}}

a condition is asked of each twin:
  rules:
    <<: *counters
    phases: {main: {actions: {go: {choose: {card: me.hand}, require: {hurt: card.wounds == 2}}}}}
  given: *hurt
  play: []
  expect: {moves: [go 4H.2], refused: {go 4H: hurt}}

a var that the mover does not see tells no twins apart:
  rules:
    vars: {wounds: {per: card, start: 0, seen_by: nobody}}
    phases: {main: {actions: {go: {choose: {card: me.hand}}}}}
  given: *hurt
  play: []
  expect: {moves: [go 4H], values: {0: {hand.0: [{}, {}]}}}

an owner's var is seen by the owner of the zone:
  rules: {vars: {plan: {per: card, start: 0, seen_by: owner, keep: true}}}
  do: [set pile.top.plan to 1, "set me.hand[0].plan to 2", "move me.hand[0] to next.hand"]
  expect:
    values:
      0: {pile: [{}, {}, {}], hand.1: [{}, {}, {}]}
      1: {hand.1: [{plan: 2}, {}, {}]}
    events: {0: [set_card 2C hand.0 0 plan 2], 1: []}

values in a hidden sorted zone do not follow its faces:
  rules: *counters
  do: [{for: c in me.hand, do: set c.wounds to 3 - order(c.rank)}]
  expect:
    values:
      0: {hand.0: [{wounds: 3}, {wounds: 1}, {wounds: 1}, {}]}
      1: {hand.0: [{}, {wounds: 1}, {wounds: 1}, {wounds: 3}]}
    events:
      1:
        - set_card none hand.0 none wounds 1
        - set_card none hand.0 none wounds 1
        - set_card none hand.0 none wounds 3

the mover reads the vars on cards that it chooses blind:
  rules:
    vars: {not_a: {per: [card, suit], start: false}}
    phases:
      main:
        actions:
          go: {choose: {card: draw}, advice: "size(s for s in suits if card.not_a[s])"}
  given: {card_vars: {draw: {1: {not_a.clubs: true, not_a.hearts: true}}}}
  play: []
  expect: {moves: [go 0, go 1, go 2, go 3], advice: [0, 2, 0, 0]}

a set may take either twin:
  rules: &melding
    <<: *counters
    phases:
      main:
        actions:
          go:
            choose: {cards: {some: 1..2, from: me.hand}}
            do: ["set count to 10 * cards[0].wounds + cards[-1].wounds"]
  given: *hurt
  play: [go 4H.2]
  expect: {vars: {count: 22}}

a set has its twins in the order of the choices:
  rules: *melding
  given: *hurt
  play: [go 4H.2 ..., go 4H ...]
  expect: {vars: {count: 12}}

a bare face that is repeated takes the next twin:
  rules: *melding
  given: *hurt
  play: [go 4H 4H]
  expect: {vars: {count: 12}}

a twin keeps its name while a set is picked:
  rules: *melding
  play: [go 4H ...]
  expect: {moves: [go 2C ..., go 4H.2 ..., go JC ..., go done]}

an answer reads the vars of a card that it is given:
  rules: &blocking
    <<: *counters
    answers: {"block(card)": {when: card.wounds == 1, do: add 1 to count}}
  do: [add 1 to pile.top.wounds, ask next to block(pile.top)]
  play: [go, block]
  expect: {vars: {count: 1}}

but not once that card is out of its sight:
  rules: *blocking
  do: [let card = pile.top, move card to draw, ask next to block(card)]
  error: hidden-information
