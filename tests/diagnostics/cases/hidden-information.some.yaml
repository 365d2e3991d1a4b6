rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      steal:
        choose:
          cards: {some: 2, from: next.hand}
