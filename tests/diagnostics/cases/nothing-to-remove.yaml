rulekit: 1
extends: support/base.yaml
rules:
  fits:
    anythng: remove
