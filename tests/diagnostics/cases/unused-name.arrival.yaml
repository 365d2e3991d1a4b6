rulekit: 1
extends: support/base.yaml
effects:
  dealt:
    arrives_in: hand
    when: player == me
    do: reverse
