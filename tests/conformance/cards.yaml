a card and a rank have attributes, or else the default:
  rules: &costs
    attributes:
      cost: 1
      heavy: false
      kind: {choices: [plain, royal], default: plain}
    cards:
      J: {cost: 10, kind: royal}
      3: {cost: -3, heavy: true}
  do: [set count to sum(c.cost for c in pile), set length to J.cost * 100 + JH.cost]
  expect: {vars: {count: 8, length: 1010}}
a condition and a named choice:
  rules: *costs
  do:
    - set count to size(c for c in me.hand + pile if c.kind == royal)
    - set length to size(r for r in ranks if r.heavy)
  expect: {vars: {count: 2, length: 1}}
an attribute of none is none, or false:
  rules: *costs
  do: [set count to spare.top.cost or 7, set me.out to not spare.top.heavy]
  expect: {vars: {count: 7, out.0: true}}
an entry is a rank with cards of its own, after the others:
  rules: {cards: {gem: {copies: 2}, coin: {suits: [clubs, hearts]}}}
  given: {zones: {spare: [gem, coinH, gem, coinC]}}
  do: [set count to order(gem) * 10 + order(coin), set length to size(c for c in spare if c == gem)]
  expect: {vars: {count: 56, length: 2}}
a card runs its own steps, or else the default's:
  rules:
    attributes:
      act: {type: steps, default: set count to count * 10 + 9}
    cards:
      J: {act: [set count to count * 10 + 1, move card to spare]}
      3: {act: {if: card.suit == clubs, then: set count to count * 10 + 3}}
      4: {act: []}
      joker: {act: set count to count * 10 + order(rank)}
  do:
    for: c in pile + players[1].hand + players[2].hand
    do: run c.act
  expect: {vars: {count: 1934}, zones: {spare: [JH]}}
the steps of no card:
  rules: {attributes: {act: {type: steps}}, cards: {J: {act: skip}}}
  do: run spare.top.act
  error: none-value
a card plays another twice, and that one asks:
  rules:
    attributes: {act: {type: steps}}
    cards:
      J: {act: [later run pile.top.act, later run pile.top.act]}
      3: {act: ask next to sign}
    answers: {sign: {do: add 1 to count}}
  do: run pile[0].act
  play: [go, sign, sign]
  expect: {vars: {count: 2}, turns: 1}
