rulekit: 1
extends: support/base.yaml
deck:
  pack: {copies: 0}
