rulekit: 1
extends: support/labelled.yaml
define:
  limit: remove
