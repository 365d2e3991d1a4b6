rulekit: 1
extends: [support/short.yaml, support/long.yaml]
