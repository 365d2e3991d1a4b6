rulekit: 1
extends: support/base.yaml
zones:
  draw-pile: {seen_by: all}
vars:
  my score: {start: 0}
define:
  same(a, a): a
  broken(a: 1
phases:
  play:
    actions:
      pick up: {}
