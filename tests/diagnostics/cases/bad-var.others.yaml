rulekit: 1
extends: support/base.yaml
vars:
  mark: {per: card, start: false, seen_by: others}
