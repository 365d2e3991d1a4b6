rulekit: 1
extends: support/base.yaml
deal:
  from: darw
