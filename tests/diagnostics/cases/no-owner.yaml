rulekit: 1
extends: support/base.yaml
zones:
  pile: {seen_by: owner}
