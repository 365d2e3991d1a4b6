rulekit: 1
extends: support/base.yaml
answers:
  decline: {}
