rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    anything:
      when: pile
