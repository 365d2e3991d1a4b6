rulekit: 1
extends: support/base.yaml
rules:
  fits:
    first: {is: false, before: anythin}
