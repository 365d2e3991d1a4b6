rulekit: 1
extends: support/prose.yaml
define:
  pot: 2 * size(pile)
