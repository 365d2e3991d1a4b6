rulekit: 1
extends: support/base.yaml
measures:
  seen: size(known(next.hand))
