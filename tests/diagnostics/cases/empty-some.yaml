rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      meld:
        choose:
          cards: {some: 3..2, from: me.hand}
      flood:
        choose:
          cards: {some: 9, from: me.hand}
