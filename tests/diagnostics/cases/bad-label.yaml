rulekit: 1
extends: support/base.yaml
suits: [hearts, gold coins]
