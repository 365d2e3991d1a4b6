rulekit: 1
extends: support/house.yaml
effects:
  four: {after: play, do: skip}
