rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        do: [deal min(1, 2) from draw to pile]
ending: {score: max(1, 2), about: High wins, low loses.}
