rulekit: 1
extends: support/base.yaml
effects:
  mine:
    arrives_in: me.hand
    do: reverse
  typo:
    arrives_in: pil
    do: reverse
  wrong_key:
    after: pile
    do: reverse
