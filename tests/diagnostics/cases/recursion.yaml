rulekit: 1
extends: support/base.yaml
define:
  mine: theirs + 1
  theirs: mine - 1
