rulekit: 1
extends: support/base.yaml
zones:
  burned: &open {seen_by: all}
  spare: *opne
