a card that is turned up is seen where it lies:
  do: turn draw[1] face up
  expect:
    face_up: {draw: [1]}
    events: {spectator: [flip 3S draw 1 up]}
    views: {1: {draw: "? 3S ? ?"}}
a face-up card in a sorted hand comes last for those who do not see the others:
  do: turn me.hand[0] face up
  expect:
    face_up: {hand.0: [0]}
    events: {1: [flip 2C hand.0 up]}
    views: {0: {hand.0: 2C 4H 4H JC}, 1: {hand.0: "? ? ? 2C"}}
turning a card the way it lies is no event:
  do: [turn pile face up, turn draw face down, turn none face up, "turn draw[0] face up", "turn draw[0] face up"]
  expect: {face_up: {draw: [0]}, events: {referee: [flip 2S draw 0 up]}}
a card that is turned down stays known:
  do: turn pile.top face down
  expect:
    face_down: {pile: [2]}
    known: {0: {pile: {places: [2]}}, 1: {pile: {places: [2]}}, 2: {pile: {places: [2]}}, 3: {pile: {places: [2]}}}
    events: {1: [flip 3C pile 2 down]}
    views: {1: {pile: JH 2H 3C}}
nobody sees a card that is dealt face down:
  do: [deal 1 from draw to spare, deal 1 from draw to spare face down]
  expect:
    face_down: {spare: [1]}
    events: {0: [move JS draw spare, "move ? draw spare down"]}
    views: {0: {spare: "JS ?"}}
only its player knows a card that is laid face down:
  do: "move me.hand[0] to spare face down"
  expect: {views: {0: {spare: 2C}, 1: {spare: "?"}}}
not even its owner sees a face-down card:
  rules: {zones: {row: {per: player, seen_by: owner}}}
  do: [fill me.row to 1 from draw face down, deal 1 from draw to me.row, deal 1 from draw to me.row face up]
  expect: {views: {0: {row.0: "? 4S 3S"}, 1: {row.0: "? ? 3S"}}}
a face-down card hides the top of a pile:
  rules: {zones: {heap: {seen_by: nobody, top_seen_by: all}}}
  do: deal 1 from draw to heap face down
  expect: {views: {0: {heap: "?"}}}
a card that moves lies as its new zone has it:
  given: {face_up: {draw: [3]}, face_down: [JH]}
  rules: {phases: {main: {actions: {hide: {do: turn pile face down}}}}}
  do: [deal 1 from draw to next.hand, "move pile[0] to pile"]
  expect:
    events: {2: [move JS draw hand.1, move JH pile pile]}
    views: {2: {hand.1: "? ? ? + JS", pile: 2H 3C JH}}
a shuffle turns no card up:
  do: [turn pile face down, shuffle pile, turn draw.top face up, shuffle draw]
  expect:
    face_down: {pile: [0, 1, 2]}
    views: {1: {pile: "? ? ? + 2H 3C JH", draw: "? ? ? ? + JS"}}
a new deal leaves no card turned:
  do: [turn draw face up, turn pile face down, redeal, set count to size(face_up(draw))]
  expect: {vars: {count: 0}, views: {1: {hand.0: "? ?"}}}
a card is face up if all see it, and face down if nobody does:
  do:
    - turn pile.top face down
    - turn me.hand.top face up
    - set zero to size(face_up(pile)) * 10 + size(face_down(pile))
    - set two to size(face_up(me.hand)) * 10 + size(face_down(me.hand))
    - set seven to size(c for c in draw if c.face_down)
    - set count to 1 if spare.top.face_up or spare.top.face_down else 0
  expect: {vars: {zero: 21, two: 10, seven: 4, count: 0}}
any mover may read the face-up cards:
  rules:
    phases:
      main:
        actions:
          go: {do: [turn next.hand.top face up, turn draw.top face up, keep turn]}
          take: {choose: {card: "face_up(draw) + [c for c in next.hand if c.face_up]"}}
          peel:
            choose: {card: draw}
            require: {not_a_jack: not card.face_up or card.rank != J}
  expect: {moves: [go, take JS, take joker, peel 0, peel 1, peel 2]}
a card that has moved under another name cannot be turned down where rules read every card:
  do: [let held = pile.top, move pile to spare, turn held face down]
  error: hidden-information
an answer reads a face-up card of a sorted hand:
  rules:
    answers:
      grab(card): {when: card.face_up and card.rank == 2, do: move card to me.hand}
  do: ["let low = me.hand[0]", turn low face up, ask next to grab(low)]
  play: [go, "1: grab"]
  expect: {zones: {hand.1: [2C, 3H, joker]}, views: {2: {hand.1: "? ? ? + 2C"}}}
cards are dealt face down to a zone that has effects:
  rules: {effects: {tally: {arrives_in: spare, when: card.face_down, do: add 1 to count}}}
  do: deal 2 from draw to spare face down
  expect: {vars: {count: 2}, views: {0: {spare: "? ?"}}}
