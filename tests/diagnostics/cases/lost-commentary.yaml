rulekit: 1
extends: support/labelled.yaml
define:
  spare: remove
