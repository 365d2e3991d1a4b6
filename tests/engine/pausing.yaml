rulekit: 1
about: Every kind of pause, for the tests.
players: 3
ranks: [1, 2, 3, 4, 5]
suits: [C, D, H]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 4}}
vars:
  points: {per: player, start: 0}
  depth: {start: 0}
answers:
  pay:
    choose: {card: me.hand}
    do: move card to mover.hand
  bid(most):
    choose: {n: 0..most}
    do: set me.points to me.points + n
  block(card):
    choose: {mine: me.hand}
    require: {same: mine.rank == card.rank}
    do:
      - move mine to pile
      - later invite others to block(mine)
  dump:
    choose:
      cards: {some: 1..2, from: me.hand}
    do: move cards to pile
procedures:
  tick(n):
    - set depth to n
    - if: n < 3
      then: later run tick(n + 1)
phases:
  play:
    enter: ask players together to bid(2)
    turn_start:
      - deal 1 from stock to me.hand
      - if: size(me.hand) > 5
        then: ask me to dump
    actions:
      collect:
        do:
          - ask others to pay
          - set me.points to me.points - 1
      auction:
        choose: {top: 1..3}
        do:
          - for: r in 1..2
            do: ask players together to bid(top + r)
          - skip 1
      lay:
        choose: {card: me.hand}
        do:
          - move card to pile
          - invite: others to block(card)
            else: set me.points to me.points + 5
      count:
        do: run tick(0)
      meld:
        choose:
          cards: {some: 2..3, from: me.hand}
        require: {suited: "all(c.suit == cards[0].suit for c in cards)"}
        advice: size(cards)
        do:
          - move cards to pile
          - ask next to pay or dump
      recycle:
        when: pile
        do:
          - move pile to stock
          - shuffle stock
ending: {max_moves: 60, when: "any(p.points > 40 for p in players)", score: player.points}
