rulekit: 1
extends: support/house.yaml
define:
  hand_size: remove
