a card moves to the top:
  do: move me.hand.top to pile
  expect: {zones: {pile: [JH, 2H, 3C, JC], hand.0: [2C, 4H, 4H]}}
a card moves under:
  do: move pile.top under draw
  expect: {zones: {draw: [3C, 2S, 3S, 4S, JS], pile: [JH, 2H]}}
a card moves from the middle:
  do: move pile[1] to spare
  expect: {zones: {pile: [JH, 3C], spare: [2H]}}
a zone keeps its order on top:
  do: move pile to draw
  expect: {zones: {draw: [2S, 3S, 4S, JS, JH, 2H, 3C], pile: []}}
a zone keeps its order underneath:
  do: move pile under draw
  expect: {zones: {draw: [JH, 2H, 3C, 2S, 3S, 4S, JS]}}
a zone moves onto itself:
  do: [move pile to pile, move me.hand to me.hand]
  expect: {zones: {pile: [JH, 2H, 3C], hand.0: [2C, 4H, 4H, JC]}}
a sorted zone stays sorted:
  do: move pile under me.hand
  expect: {zones: {hand.0: [2C, 2H, 3C, 4H, 4H, JC, JH]}}
a list comes from several zones:
  do: move next.hand + take(pile, 1) to spare
  expect: {zones: {spare: [3H, joker, JH], hand.1: [], pile: [2H, 3C]}}
a card listed twice lands where it is put last:
  do: move pile + take(pile, 1) to spare
  expect: {zones: {spare: [2H, 3C, JH]}}
a card listed twice goes under where it is put last:
  do: move pile + take(pile, 1) under spare
  expect: {zones: {spare: [JH, 2H, 3C]}}
the target is chosen during play:
  do: move pile.top to (spare if zero > 0 else next.hand)
  expect: {zones: {hand.1: [3C, 3H, joker]}}
a handle follows its card:
  do:
    - let card = me.hand[0]
    - move card to next.hand
    - move card to spare
  expect: {zones: {spare: [2C], hand.1: [3H, joker]}}
a list of handles follows its cards:
  do:
    - let fours = list(c for c in me.hand if c.rank == 4)
    - move first(fours) to pile
    - move fours to spare
  expect: {zones: {spare: [4H, 4H], pile: [JH, 2H, 3C], hand.0: [2C, JC]}}
a zone is live and a list is a snapshot:
  do:
    - let live = pile
    - let snapshot = list(pile)
    - move pile.top to spare
    - set count to 10 * size(live) + size(snapshot)
  expect: {vars: {count: 23}}
moving none is a rule error:
  do: move spare.top to pile
  error: none-value

deal goes one at a time from the top:
  do: deal two from draw to spare
  expect: {zones: {spare: [JS, 4S], draw: [2S, 3S]}}
deal takes what there is:
  do: deal seven from pile to spare
  expect: {zones: {spare: [3C, 2H, JH], pile: []}}
deal of less than one does nothing:
  do: [deal zero from pile to spare, deal -two from pile to spare]
  expect: {zones: {spare: []}}
deal from a sorted zone takes the highest:
  do: deal two from me.hand to spare
  expect: {zones: {spare: [JC, 4H], hand.0: [2C, 4H]}}
deal onto the source does nothing:
  do: deal two from pile to pile
  expect: {zones: {pile: [JH, 2H, 3C]}}
fill tops a zone up:
  do: [fill next.hand to 3 from draw, fill me.hand to 3 from draw]
  expect: {zones: {hand.1: [3H, JS, joker], draw: [2S, 3S, 4S]}}
an empty zone is restocked in the middle of a deal:
  rules: {zones: {draw: {restock: "take(pile, 1)"}}}
  do: deal 5 from draw to spare
  expect: {zones: {spare: [JS, 4S, 3S, 2S, JH], pile: [2H, 3C], draw: []}}
a zone is restocked only when a card is needed:
  rules: {zones: {draw: {restock: pile}}}
  do: deal 4 from draw to spare
  expect: {zones: {draw: [], pile: [JH, 2H, 3C]}}
a deal that feeds its own restock stops at the size of the deck:
  rules: {zones: {draw: {restock: pile}}}
  do: [deal most from draw to pile, "set length to 10 * size(draw) + size(pile)"]
  expect: {vars: {length: 43}}
so does a fill:
  rules: {zones: {draw: {restock: pile}}}
  do: [fill pile to most from draw, "set length to 10 * size(draw) + size(pile)"]
  expect: {vars: {length: 43}}
an empty restock ends the deal:
  rules: {zones: {draw: {restock: spare}}}
  do: deal seven from draw to pile
  expect: {zones: {draw: [], pile: [JH, 2H, 3C, JS, 4S, 3S, 2S]}}

# With seed 1 the table's first picks, of 4, 3 and 2, are 1, 2 and 0.
shuffle swaps from the top down:
  seed: 1
  do: shuffle draw
  expect: {zones: {draw: [JS, 2S, 4S, 3S]}}
a sorted zone and a single card draw nothing:
  seed: 1
  do: [shuffle me.hand, move pile.top to spare, shuffle spare, "pick only from [two]", shuffle draw]
  expect: {zones: {draw: [JS, 2S, 4S, 3S], hand.0: [2C, 4H, 4H, JC]}}
pick takes a random item:
  seed: 1
  do: [pick n from 0..3, set count to n]
  expect: {vars: {count: 1}}
pick from nothing is none:
  given: {vars: {unset: 1}}
  do: [pick n from seven..two, set unset to n]
  expect: {vars: {unset: null}}

set and add:
  do: [set count to seven, add -two to count, set next.out to true]
  expect: {vars: {count: 5, out.1: true, out.0: false}}
passing a bound is a rule error:
  rules: {vars: {count: {min: 0, max: 5}}, ending: {when: count == 5}}
  do: add seven to count
  error: out-of-range
a let keeps its value:
  do: [let before = count, add 5 to count, set length to before]
  expect: {vars: {count: 5, length: 0}}
if takes one branch:
  do:
    - {if: spare, then: add 1 to count, else: add 10 to count}
    - {if: pile, then: add 100 to count, else: add 1000 to count}
  expect: {vars: {count: 110}}
a loop's list is read once:
  do: [{for: c in pile, do: move c under pile}]
  expect: {zones: {pile: [3C, 2H, JH]}}
a loop's condition is asked when its round comes:
  do: [{for: c in me.hand if size(spare) < 2, do: move c to spare}]
  expect: {zones: {spare: [2C, 4H]}}
a procedure takes arguments:
  rules: {procedures: {"bump(n, player)": [add n to count, set who to player]}}
  do: ["run bump(seven, next)"]
  expect: {vars: {count: 7, who: 1}}
effects ask every when first and then run in order:
  rules:
    procedures: {touch: add 1 to count}
    effects:
      one: {after: touch, when: count == 1, do: set count to count * 10}
      other: {after: touch, when: count == 1, do: add 2 to count}
      late: {after: touch, when: count == 10, do: add 1000 to count}
      last: {after: go, do: set length to count}
  do: run touch
  expect:
    vars: {count: 12, length: 12}
    events: {spectator: [effect one none, effect other none, effect last none]}
redeal deals again and keeps the vars:
  rules: {deal: {each_player: {hand: count}, table: {pile: all}}}
  do: [set count to 3, redeal, "set length to 100 * size(next.hand) + size(pile)"]
  expect: {vars: {count: 3, length: 302}, zones: {draw: [], spare: []}}
a deal with too few cards is a rule error:
  rules: {deal: {each_player: {hand: count}}}
  do: [set count to 4, redeal]
  error: short-deal
the deal shuffles the ordered deck and goes round one card at a time:
  rules: {deal: {table: {pile: 1}}}
  given: deal
  seed: 1
  play: []
  expect:
    zones:
      hand.0: [2C, 3H]
      hand.1: [JC, JS]
      hand.2: [4C, joker]
      hand.3: [3S, 4S]
      pile: [2S]
      draw: [3C, JH, 4H, 2H, 4H]
    phase: main
    player: 0
    direction: 1
    vars: {two: 2, unset: null}
a rule error undoes the whole move:
  do: [move pile to spare, shuffle draw, add 1 to count, reverse, set count to seven // zero]
  error: division-by-zero
while asks its condition before every round:
  do:
    - while: pile.top.rank != 2
      do: [deal 1 from draw to pile, add 1 to count]
    - set length to size(pile)
  expect: {vars: {count: 4, length: 7}, zones: {draw: []}}
while may run no round at all:
  do: [{while: spare, do: add 1 to count}]
  expect: {vars: {count: 0}}
while sees changes to what was read before it:
  do:
    - set length to size(draw)
    - while: size(draw) > 1
      do: [deal 1 from draw to spare, add size(draw) to count]
    - add size(draw) to length
  expect: {vars: {count: 6, length: 5}}
an inner while starts afresh:
  do:
    - while: count < 3
      do:
        - add 1 to count
        - while: length < 4000 * count
          do: add 1 to length
  expect: {vars: {count: 3, length: 12000}}
while may run 4096 rounds:
  do: [{while: length < 4096, do: add 1 to length}]
  expect: {vars: {length: 4096}}
while may not run 4097:
  do: [{while: length < 4097, do: add 1 to length}]
  error: endless-loop
a while whose steps change nothing is stopped:
  do: [{while: pile, do: show pile}]
  error: endless-loop
nested whiles count towards the work of a move:
  do:
    - while: zero < 4000
      do:
        - add 1 to zero
        - set length to 0
        - while: length < 4000
          do: add 1 to length
  error: too-much-work
