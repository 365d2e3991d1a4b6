rulekit: 1
extends: support/house.yaml
deal:
  each_player: {hand: 2}
