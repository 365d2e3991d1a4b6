rulekit: 1
extends: support/base.yaml
phases:
  play:
    exits:
      done: {goto: scoring}
  scoring:
    exits:
      again: {when: not pile, goto: play}
