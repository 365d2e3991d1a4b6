rulekit: 1
extends: support/base.yaml
suits: [cups, coins]
