rulekit: 1
extends: support/base.yaml
about: "Saved in C:\games"
