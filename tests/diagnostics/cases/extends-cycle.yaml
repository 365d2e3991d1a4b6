rulekit: 1
extends: extends-cycle.yaml
