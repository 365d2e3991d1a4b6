rulekit: 1
extends: support/base.yaml
rules:
  fits(c):
    low: {when: c.rank == 1, is: false}
