rulekit: 1
extends: support/base.yaml
deal:
  table: {pile: 2}
phases:
  play:
    enter: turn pile[0] face down
