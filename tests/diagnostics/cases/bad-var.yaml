rulekit: 1
extends: support/base.yaml
vars:
  leader: {start: none}
  trump: {type: siut}
  done: {start: false, type: bool, max: 1}
