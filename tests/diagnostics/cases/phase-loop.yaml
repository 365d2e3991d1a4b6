rulekit: 1
extends: support/base.yaml
phases:
  play:
    exits:
      done: {goto: here}
  here:
    exits:
      on: {goto: there}
  there:
    exits:
      back: {goto: here}
