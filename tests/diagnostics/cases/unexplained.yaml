rulekit: 1
extends: support/prose.yaml
effects:
  turnabout: {after: check, do: reverse}
