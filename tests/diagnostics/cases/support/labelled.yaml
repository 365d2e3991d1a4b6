rulekit: 1
extends: base.yaml
define:
  limit: 3
labels:
  limit: up to {limit}
