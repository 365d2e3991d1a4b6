rulekit: 1
extends: support/base.yaml
effects:
  both:
    after: play
    arrives_in: pile
    do: reverse
