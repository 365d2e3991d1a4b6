rulekit: 1
extends: support/base.yaml
deal:
  each_player: {hand:2}
ending:
  score:1
  winner: lowest
