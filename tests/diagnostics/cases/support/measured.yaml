rulekit: 1
extends: base.yaml
define:
  high(card): card.rank > 2
measures:
  high_cards: {at: start, is: size(c for c in player.hand if high(c))}
