rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      meld:
        choose:
          cards: {some: 2, from: me.hand}
          n: 1..2
      pair:
        choose:
          cards: subsets(me.hand, 2)
      trio:
        choose:
          cards: some 3 from me.hand
      name:
        choose:
          wanted: {some: 2, from: ranks}
