rulekit: 1
extends: support
