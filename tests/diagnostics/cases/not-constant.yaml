rulekit: 1
extends: support/base.yaml
vars:
  left: {start: size(draw)}
