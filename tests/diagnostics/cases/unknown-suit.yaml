rulekit: 1
extends: support/base.yaml
deck:
  pack: {suits: [hearts, Spades]}
