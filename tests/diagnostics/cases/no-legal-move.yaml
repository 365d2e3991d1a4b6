rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    anything:
      is: not pile
