a seat sees its own cards and every size:
  play: []
  expect:
    views:
      1: {hand.1: 3H joker, hand.0: "? ? ? ?", draw: "? ? ? ?", pile: JH 2H 3C}
a card is seen where it was or where it lands:
  do: [deal 1 from draw to me.hand, "move me.hand[0] to next.hand", "move next.hand.top to pile"]
  expect:
    events:
      0: [move JS draw hand.0, move 2C hand.0 hand.1, move joker hand.1 pile]
      1: ["move ? draw hand.0", move 2C hand.0 hand.1, move joker hand.1 pile]
      spectator: ["move ? draw hand.0", "move ? hand.0 hand.1", move joker hand.1 pile]
    views:
      0: {hand.1: "? ? + 2C"}
      2: {hand.1: "? ?"}
cards taken in the open stay known:
  do: move pile to next.hand
  expect: {views: {2: {hand.1: "? ? ? ? ? + 2H 3C JH"}}}
playing one of two equal cards does not give the other away:
  rules: {phases: {main: {actions: {lay: {choose: {card: me.hand}, do: move card to pile}}}}}
  given: {zones: {hand.0: [2C, 4H, JC], spare: [4H]}}
  do: [move spare to me.hand, keep turn]
  play: [go, lay 4H]
  expect: {views: {1: {hand.0: "? ? ?"}}}
an unseen departure makes a known card uncertain:
  given: {known: {2: {hand.0: [JC]}}}
  do: move me.hand[0] to next.hand
  expect: {views: {2: {hand.0: "? ? ?", hand.1: "? ? ?"}}}
of two known cards one must stay:
  given: {known: {2: {hand.0: [4H, 4H]}}}
  do: move me.hand[0] to next.hand
  expect: {views: {2: {hand.0: "? ? ? + 4H", hand.1: "? ? ?"}}}
of two known cards one must have gone:
  given: {known: {2: {hand.0: [4H, 4H]}}}
  do: deal 3 from me.hand to next.hand
  expect: {views: {2: {hand.0: "?", hand.1: "? ? ? ? ? + 4H"}}}
knowledge follows a whole zone:
  given: {known: {2: {hand.0: [2C, JC]}}}
  do: move me.hand to next.hand
  expect: {views: {2: {hand.1: "? ? ? ? ? ? + 2C JC"}}}
places are remembered in a zone that nobody sees:
  do: [move pile.top to draw, move pile.top under draw, "move draw[1] to next.hand"]
  expect: {views: {2: {draw: "2H ? ? ? 3C", hand.1: "? ? ?"}}}
a card known by its place is followed, though not seen:
  do: [move pile.top to draw, deal 2 from draw to next.hand]
  expect:
    views: {2: {draw: "? ? ?", hand.1: "? ? ? ? + 3C"}}
    events: {2: [move 3C pile draw, "move ? ? draw hand.1"]}
a shuffle loses the places:
  do: [move pile.top to draw, shuffle draw]
  expect: {views: {2: {draw: "? ? ? ? ? + 3C"}}}
a new deal loses everything:
  do: [move pile to next.hand, redeal]
  expect: {views: {2: {hand.1: "? ?", draw: "? ? ? ? ? ?"}}}
places are not remembered in a zone that its owner sees:
  rules: {zones: {row: {per: player, seen_by: owner}}}
  do: move pile to me.row
  expect: {views: {1: {row.0: "? ? ? + 2H 3C JH"}, 0: {row.0: JH 2H 3C}}}
a team sees its zones:
  rules: {teams: 2, zones: {hand: {seen_by: team}}}
  play: []
  expect: {views: {2: {hand.0: 2C 4H 4H JC, hand.1: "? ?"}}}

only the top card shows:
  rules: &stock {zones: {draw: {top_seen_by: all}}}
  do: deal 2 from draw to next.hand
  expect:
    views: {2: {draw: "? 3S", hand.1: "? ? ? ? + JS"}}
    events: {2: ["move JS ? draw hand.1"]}
a covered top card stays known, and only the new top is seen landing:
  rules: *stock
  do: move next.hand to draw
  expect:
    views: {2: {draw: "? ? ? JS ? joker"}}
    events: {2: ["move joker ? hand.1 draw"]}

a shown card is seen as it moves:
  do: [let card = draw.top, show card, move card to next.hand]
  expect:
    events: {2: [show JS draw, move JS draw hand.1]}
    views: {2: {hand.1: "? ? ? + JS"}}
a card may be shown to some:
  do: show me.hand to next
  expect:
    events: {0: [show 2C 4H 4H JC hand.0 to 1, turn 1], 2: [turn 1]}
    views: {1: {hand.0: "? ? ? ? + 2C 4H 4H JC"}, 2: {hand.0: "? ? ? ?"}}
showing a known card tells nothing more:
  given: {known: {1: {hand.0: [4H]}}}
  do: show me.hand[2]
  expect: {views: {1: {hand.0: "? ? ? ? + 4H"}}}
a shown card stays known while others leave:
  do: ["show me.hand[0]", move me.hand.top to next.hand]
  expect: {views: {2: {hand.0: "? ? ? + 2C"}}}
a shown card is face down again after the move:
  rules: {phases: {main: {actions: {steal: {do: "move players[0].hand[0] to me.hand"}}}}}
  do: show me.hand[0]
  play: [go, steal]
  expect: {events: {2: ["move ? hand.0 hand.1"]}}
a shown card cannot be followed through a shuffle:
  do: [let card = draw.top, show card, shuffle draw, move card to next.hand]
  expect:
    events: {2: ["move ? draw hand.1"]}
    views: {2: {draw: "? ? ?", hand.1: "? ? ?"}}
a shown card does not give away the order of a sorted zone:
  do: ["show me.hand[2]", move me.hand to draw]
  expect:
    events: {2: ["move 4H ? ? ? hand.0 draw"]}
    views: {2: {draw: "? ? ? ? ? ? ? ? + 4H"}}
of two equal cards the one that leaves is the shown one:
  do: ["show me.hand[2]", "move me.hand[1] to next.hand"]
  expect:
    events: {2: [move 4H hand.0 hand.1]}
    views: {2: {hand.0: "? ? ?", hand.1: "? ? ? + 4H"}}

a card chosen by its face is told to those who see it:
  rules:
    phases:
      main:
        actions:
          give: {choose: {card: me.hand}, say: "{me} gives {card}", do: move card to next.hand}
  play: [give JC]
  expect:
    events:
      0: [action 0 give JC, say 0 gives JC]
      1: [action 0 give JC, say 0 gives JC]
      2: ["action 0 give ?", "say 0 gives ?"]
      referee: [action 0 give JC, say 0 gives JC]
a chosen card is not told to whoever gets it in a new deal:
  rules:
    deal: {each_player: {hand: 0}, table: {pile: all}}
    phases: {main: {actions: {burn: {choose: {card: me.hand}, do: [move card to draw, redeal]}}}}
  play: [burn JC]
  expect: {events: {1: ["action 0 burn ?"]}}
another argument is told to all:
  rules: {phases: {main: {actions: {call: {choose: {suit: suits}}}}}}
  play: [call hearts]
  expect: {events: {spectator: [action 0 call hearts]}}
a hidden var and the argument that sets it stay hidden:
  rules:
    vars: {bid: {per: player, start: 0, min: 0, max: 3, seen_by: owner}}
    phases: {main: {actions: {offer: {choose: {n: 1..3}, do: [set me.bid to n, add 1 to count]}}}}
  play: [offer 2]
  expect:
    events:
      0: [action 0 offer 2, set bid.0 2, set count 1]
      1: ["action 0 offer ?", set count 1]
a parameter's seen_by overrides the default:
  rules:
    teams: 2
    phases: {main: {actions: {call: {choose: {suit: {from: suits, seen_by: team}}}}}}
  play: [call hearts]
  expect: {events: {2: [action 0 call hearts], 1: ["action 0 call ?"]}}
an argument that is put in a public var is no secret, whatever else it decides:
  rules:
    vars: {lied: {start: false, seen_by: nobody}}
    phases: {main: {actions: {claim: {choose: {n: 1..3}, do: [set count to n, set lied to n > 1]}}}}
  play: [claim 2]
  expect: {events: {1: [action 0 claim 2, set count 2]}}
a card that a seat has lost sight of is not named when it turns up again:
  rules:
    phases: {main: {actions: {take: {choose: {card: draw}, say: "{card}", do: [move card to me.hand, move me.hand to pile]}}}}
  play: [take 0]
  expect: {events: {1: [action 0 take 0, "say ?"]}}
an effect is named only to those who could tell that it was due:
  rules:
    effects: {luck: {after: go, when: JC in me.hand, do: reverse}}
  expect: {events: {0: [action 0 go, effect luck none, reverse -1], 1: [action 0 go, reverse -1]}}
an effect that only sets hidden vars passes unnoticed:
  rules:
    vars: {lucky: {per: player, start: false, seen_by: owner}}
    effects: {luck: {after: go, when: JC in me.hand, do: set me.lucky to true}}
  expect: {events: {0: [effect luck none, turn 1], 1: [turn 1]}}
say tells only what a seat could work out:
  do: [{say: "{size(me.hand)} cards, {me.hand.top} on {pile.top}; {[c for c in me.hand if c.rank == 4]}"}]
  expect:
    events:
      0: ["say 4 cards, JC on 3C; 4H 4H"]
      1: ["say 4 cards, ? on 3C; ?"]
a zone of others is hidden from its owner and from a spectator:
  rules: {zones: {brow: {per: player, seen_by: others}}}
  do: deal 1 from draw to me.brow
  expect:
    events: {0: ["move ? draw brow.0"], 1: [move JS draw brow.0], spectator: ["move ? draw brow.0"]}
    views: {0: {brow.0: "?"}, 3: {brow.0: JS}}
its owner follows places in a zone of others, and chooses by them:
  rules:
    zones: {brow: {per: player, seen_by: others}}
    phases: {main: {actions: {lay: {choose: {card: me.brow}, do: [move card to spare, keep turn]}}}}
  do: [deal 2 from draw to me.brow, move pile.top to me.brow, keep turn]
  play: [go, lay 0]
  expect: {moves: [go, lay 0, lay 1], views: {0: {brow.0: "? 3C"}}, zones: {spare: [JS]}}
its owner cannot follow a card that another picks by its face:
  rules:
    zones: {brow: {per: player, seen_by: others}}
    phases: {main: {actions: {pluck: {choose: {card: next.brow}, do: move card to me.hand}}}}
  do: [deal 2 from draw to next.brow, move pile.top to next.brow, keep turn]
  play: [go, pluck 4S]
  expect: {views: {1: {brow.1: "? ?"}, 2: {brow.1: JS 3C}}}
advice reads what was seen:
  rules:
    phases:
      main:
        actions:
          guess:
            choose: {rank: ranks}
            advice: size(c for c in known(next.hand) + known(take_last(draw, 1)) if c.rank == rank)
  do: [show next.hand to me, "show take_last(draw, 2) to me", keep turn]
  expect: {advice: [0, 0, 1, 0, 1, 1]}
a shown card is chosen by its face:
  rules: {answers: {keep: {choose: {card: "known(take_last(draw, 3))"}, do: move card to me.hand}}}
  do: ["show take_last(draw, 3) to me", ask me to keep]
  play: [go, keep 4S]
  expect:
    zones: {draw: [2S, 3S, JS]}
    views: {0: {draw: "? 3S JS"}, 1: {draw: "? ? ?"}}
    events: {1: ["move ? draw hand.0"]}
