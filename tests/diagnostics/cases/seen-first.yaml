rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      cover:
        do:
          - deal 1 from draw to pile
          - turn pile.top face down
