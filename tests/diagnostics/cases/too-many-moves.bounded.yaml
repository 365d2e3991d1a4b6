rulekit: 1
extends: support/base.yaml
vars:
  chips: {per: player, start: 50, min: 0, max: 70000}
phases:
  play:
    actions:
      bet:
        choose: {amount: 1..me.chips}
