rulekit: 1
extends: [support/any-one.yaml, support/no-hearts.yaml]
