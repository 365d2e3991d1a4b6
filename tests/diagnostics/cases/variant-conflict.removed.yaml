rulekit: 1
extends: [support/strict.yaml, support/no-pile.yaml]
