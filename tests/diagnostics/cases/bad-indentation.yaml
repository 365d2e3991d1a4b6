rulekit: 1
extends: support/base.yaml
zones:
    burned: {seen_by: all}
  spare: {seen_by: all}
