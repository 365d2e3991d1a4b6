rulekit: 1
extends: support/base.yaml
ending:
  score: size(me.hand)
