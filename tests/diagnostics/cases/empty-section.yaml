rulekit: 1
extends: support/base.yaml
rules:
  worth(card): {}
