rulekit: 1
extends: support/base.yaml
define:
  long: deal_moves > 4
measures:
  held: player.hand
  score: size(player.hand)
  slow: {is: long, at: deal}
