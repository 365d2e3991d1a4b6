rulekit: 1
extends: support/base.yaml
zones:
  row: {per: 2, seen_by: all}
phases:
  play:
    actions:
      play:
        do: move card to row[2]
