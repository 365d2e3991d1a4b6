rulekit: 1
extends: support/base.yaml
options:
  hand_size: {default: 3, min: 1, max: 4}
deal:
  each_player: {hand: hand_size}
