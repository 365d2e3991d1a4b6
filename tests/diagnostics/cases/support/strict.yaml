rulekit: 1
extends: base.yaml
rules:
  fits:
    anything: {is: card.rank > 1}
