rulekit: 1
extends: support/base.yaml
players: {max: 17}
