rulekit: 1
extends: support/house.yaml
options:
  targt: 3
  handsize: 2
