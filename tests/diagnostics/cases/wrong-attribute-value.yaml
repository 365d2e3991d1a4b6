rulekit: 1
extends: support/base.yaml
attributes:
  cost: 0
  kind: {choices: [beast, spell], default: beast}
cards:
  imp: {cost: four, kind: spel, copies: 2}
