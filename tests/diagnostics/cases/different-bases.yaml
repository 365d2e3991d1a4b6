rulekit: 1
extends: [support/base.yaml, support/other.yaml]
