rulekit: 1
extends: support/base.yaml
define:
  double(n): n * 2
phases:
  play:
    actions:
      play:
        advice: double(card)
