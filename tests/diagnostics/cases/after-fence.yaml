rulekit: 1
extends: support/base.yaml
cards: support/fenced.csv
