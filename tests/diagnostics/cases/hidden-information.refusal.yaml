rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    anything:
      refusal: Wait for the {draw.top}.
