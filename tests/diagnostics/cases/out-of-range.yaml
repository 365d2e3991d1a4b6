rulekit: 1
extends: support/base.yaml
players: {min: 2, max: 4, default: 5}
options:
  size: {default: 1, min: 3, max: 2}
