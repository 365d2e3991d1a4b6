rulekit: 1
extends: support/base.yaml
zones:
  pile: {sorted: maybe}
vars:
  - points
ending:
  when: [pile, draw]
rules:
  fits:
    is: true
