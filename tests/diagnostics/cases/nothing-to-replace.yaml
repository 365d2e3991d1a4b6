rulekit: 1
extends: support/house.yaml
effects:
  fours: {replace: true, after: play, do: skip}
