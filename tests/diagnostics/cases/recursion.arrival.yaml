rulekit: 1
extends: support/base.yaml
effects:
  again:
    arrives_in: pile
    do: deal 1 from draw to pile
