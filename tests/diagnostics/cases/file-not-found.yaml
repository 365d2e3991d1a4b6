rulekit: 1
extends: [shiesat, support/bsae.yaml]
