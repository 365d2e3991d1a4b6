rulekit: 1
extends: support/base.yaml
vars:
  round: {start: 0}
define:
  top: pile.top
