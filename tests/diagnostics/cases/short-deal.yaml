rulekit: 1
extends: support/base.yaml
players: {min: 2, max: 3}
