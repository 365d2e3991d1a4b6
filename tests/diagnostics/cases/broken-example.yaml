rulekit: 1
extends: [support/any-one.yaml, support/untrue.yaml]
