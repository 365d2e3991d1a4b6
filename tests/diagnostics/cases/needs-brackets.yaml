rulekit: 1
extends: support/base.yaml
ranks: 1, 2, 3, 4
