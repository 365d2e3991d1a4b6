rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: pille.top.rank == 4
