rulekit: 1
extends: support/base.yaml
invariants:
  a: size(pile) >
  b: size(pile) 3
  c: size(pile) > 1.5
  d: pile.0
  e: pile.size() > 1
  f: pile[1:2]
  g: pile, draw
  h: p.hand for p in players
  i: pile adn draw
  j: pile if draw
  k: pile == not draw
