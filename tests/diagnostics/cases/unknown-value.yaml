rulekit: 1
extends: support/base.yaml
zones:
  pile: {seen_by: everyone, layout: Fan}
