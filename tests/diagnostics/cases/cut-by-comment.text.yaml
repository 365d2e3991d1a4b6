rulekit: 1
extends: support/base.yaml
about: The #1 game in our house.
