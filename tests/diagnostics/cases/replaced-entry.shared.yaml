rulekit: 1
extends: support/house.yaml
vars:
  burns: {start: 0}
