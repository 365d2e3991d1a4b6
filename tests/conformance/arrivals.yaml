an effect runs for each card that is moved, from the bottom, when all have arrived:
  rules: &noting
    effects:
      note:
        arrives_in: [spare, hand, draw]
        do:
          - set count to count * 10 + order(card.rank) + 1
          - add size(zone) to length
  do: move pile to spare
  expect: {vars: {count: 412, length: 9}}
cards that go under keep their order, and those that were there do not count:
  rules: *noting
  do: move pile under draw
  expect: {vars: {count: 412, length: 21}}
in a sorted zone the effects go by rank:
  rules: *noting
  do: move pile to me.hand
  expect: {vars: {count: 124}}
a card that is listed twice arrives once, and its twin stays out of it:
  rules: *noting
  do: ["move [me.hand[1], me.hand[1]] to spare", move spare to me.hand]
  expect: {vars: {count: 33, length: 5}}
a card that moves within its zone does not arrive:
  rules: *noting
  do: [move draw.top under draw, "move [draw.top, pile.top] to draw", deal 2 from draw to draw]
  expect: {vars: {count: 2}}
dealt cards arrive one at a time, as far as there are any:
  rules: *noting
  do: deal seven from pile to spare
  expect: {vars: {count: 214, length: 6}, zones: {spare: [3C, 2H, JH]}}
the opening deal runs no effect:
  rules: *noting
  given: deal
  play: []
  expect: {vars: {count: 0}}
nor does a redeal:
  rules: *noting
  do: [redeal]
  expect: {vars: {count: 0}}
a deal counts the cards that it deals:
  rules: &jacks
    effects:
      jack: {arrives_in: spare, when: card.rank == J, do: move card to pile}
  do: deal 2 from draw to spare
  expect: {zones: {spare: [4S], pile: [JH, 2H, 3C, JS]}}
a fill goes on while the zone is short:
  rules: *jacks
  do: fill spare to 2 from draw
  expect: {zones: {spare: [4S, 3S], draw: [2S]}}
a fill ends even if every card goes back:
  rules: {effects: {back: {arrives_in: spare, do: [move card under draw, add 1 to count]}}}
  do: fill spare to 1 from draw
  expect: {vars: {count: 14}, zones: {spare: []}}
cards that restock a zone arrive there before the dealing goes on:
  rules:
    zones: {draw: {restock: "drop_last(pile, 1)"}}
    effects:
      back: {arrives_in: draw, do: set count to count * 10 + size(draw)}
      out: {arrives_in: spare, do: set count to count * 10 + 1}
  do: deal 7 from draw to spare
  expect: {vars: {count: 11112211}, zones: {pile: [3C], draw: []}}
a card that leaves to restock and is dealt back arrives again:
  rules:
    zones: {spare: {restock: "take(pile, 1)"}}
    effects: {note: {arrives_in: pile, do: set count to count * 10 + order(card.rank) + 1}}
  do: deal 4 from spare to pile
  expect: {vars: {count: 4124}}
a restock reads the owner of its zone:
  rules:
    zones: {heap: {per: player, seen_by: all, restock: player.hand}}
    effects: {note: {arrives_in: heap, do: [add 1 to count, set who to player]}}
  do: deal 1 from next.heap to spare
  expect: {vars: {count: 2, who: 1}, zones: {hand.1: []}}
the zone's owner is player, and me stays:
  rules:
    zones: {tray: {per: [player, suit], seen_by: all}}
    effects:
      note:
        arrives_in: tray
        do: set count to 1000 + player.seat * 100 + order(suit) * 10 + me.seat
  do: move pile.top to left_of(me, 3).tray[hearts]
  expect: {vars: {count: 1310}}
only the zone that the card really reaches has its effects run:
  rules:
    effects:
      low: {arrives_in: draw, do: add 1 to count}
      between: {arrives_in: pile, do: "move card to (draw if two == 3 else spare)"}
      high: {arrives_in: spare, do: add 10 to count}
  do: move draw.top to pile
  expect: {vars: {count: 10}, zones: {spare: [JS]}}
for one card every when comes before any do:
  rules:
    effects:
      first: {arrives_in: spare, when: count == 0, do: set count to 1}
      second: {arrives_in: spare, when: count == 0, do: add 10 to length}
      third: {arrives_in: spare, when: count == 1, do: add 1 to length}
  do: move pile to spare
  expect: {vars: {length: 12}}
an effect runs for a card that an earlier one has moved on:
  rules: {effects: {sweep: {arrives_in: spare, do: [move spare to draw, add 1 to count]}}}
  do: move pile to spare
  expect: {vars: {count: 3}}
an effect may pause in the middle of a deal:
  rules:
    answers:
      keep(card): {do: set count to count * 10 + order(card.rank) + 1}
    effects:
      offer: {arrives_in: hand, do: ask player to keep(card)}
  do: [deal two from draw to next.hand, set length to me.seat + 5]
  play: [go, "1: keep", "1: keep"]
  expect: {vars: {count: 43, length: 5}, turns: 1, zones: {draw: [2S, 3S]}}
an effect leads back to itself through later:
  rules:
    procedures:
      follow: deal 1 from draw to spare
    effects:
      chain:
        arrives_in: spare
        when: card.rank > 3
        do: [later run follow, add 1 to count]
  do: [move first(pile) to spare, set length to size(spare)]
  expect: {zones: {spare: [JH, JS, 4S, 3S]}, vars: {count: 3, length: 1}}
a card that arrives unseen is not told, nor an effect that it sets off:
  rules: &telling
    effects:
      tell: {arrives_in: hand, do: {say: "{card}"}}
      jack: {arrives_in: hand, when: card.rank == J, do: shuffle spare}
  do: deal 1 from draw to me.hand
  expect:
    events:
      0: [effect tell none, say JS, effect jack none]
      1: [effect tell none, "say ?"]
a card that is seen to leave is told:
  rules: *telling
  do: move first(pile) to me.hand
  expect:
    events:
      1: [effect tell none, say JH, effect jack none]
a card that is chosen from a hand and passed on stays a secret:
  rules:
    <<: *telling
    phases: {main: {actions: {go: {choose: {card: me.hand}}}}}
  do: move card to next.hand
  play: [go JC]
  expect:
    events:
      0: [effect tell none, say JC, effect jack none]
      2: [effect tell none, "say ?"]
an effect knows the zone that each card left, and whose it is:
  rules:
    effects:
      note:
        arrives_in: spare
        do:
          - set count to count * 10 + (source_owner.seat + 1 if source_owner else 9)
          - set length to length * 10 + (1 if source == pile else 2 if source == draw else 3)
  do:
    - move [players[1].hand[0], pile.top, none, me.hand[1]] to spare
    - move players[2].hand.top to spare
    - deal 1 from draw to spare
    - move take(pile, 1) under spare
  expect: {vars: {count: 291399, length: 313321}}
the source outlasts a pause, in a sorted zone and in a restock:
  rules:
    zones: {bank: {seen_by: all, sorted: true, restock: "[pile.top, players[2].hand.top]"}}
    answers: {ok: {}}
    effects:
      back: {arrives_in: bank, do: [ask me to ok, "set count to count * 10 + size(source) + 1"]}
  do: deal 1 from bank to spare
  play: [go, ok, ok]
  expect: {vars: {count: 31}}
an author's name shadows the source:
  rules:
    vars: {source: {start: 5}}
    effects: {note: {arrives_in: spare, do: set count to source}}
  do: move pile.top to spare
  expect: {vars: {count: 5}}
