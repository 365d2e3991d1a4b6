rulekit: 1
extends: support/base.yaml
vars:
  pile: {start: 0}
