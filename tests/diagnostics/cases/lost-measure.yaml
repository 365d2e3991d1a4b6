rulekit: 1
extends: support/measured.yaml
define:
  high: remove
