rulekit: 1
extends: support/base.yaml
vars:
  stake: {start: 70000}
phases:
  play:
    actions:
      play:
        do: set stake to stake * stake
