rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: me.hnad and pile.rank == 2
