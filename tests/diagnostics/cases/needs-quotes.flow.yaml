rulekit: 1
extends: support/base.yaml
ending: {when: pile[0] == 4S, score: 1}
