rules:
  rulekit: 1
  players: 4
  ranks: [2, 3, 4, J]
  suits: [clubs, hearts, spades]
  deck:
    pack: {}
    twins: {ranks: [4], suits: [hearts]}
    jokers: {ranks: [joker], suits: none}
  zones:
    draw: {seen_by: nobody}
    pile: {seen_by: all}
    spare: {seen_by: all}
    hand: {per: player, seen_by: owner, sorted: true}
  deal:
    from: draw
    each_player: {hand: 2}
  vars:
    zero: {start: 0}
    two: {start: 2}
    seven: {start: 7}
    most: {start: 2147483647}
    unset: {type: int}
    count: {start: 0}
    length: {start: 0}
    out: {per: player, start: false}
    who: {type: player}
  phases:
    main:
      actions:
        go: {}
  ending:
    when: count == 99
given:
  phase: main
  zones:
    draw: [2S, 3S, 4S, JS]
    pile: [JH, 2H, 3C]
    hand.0: [2C, 4H, 4H, JC]
    hand.1: [3H, joker]
    hand.2: [4C]
