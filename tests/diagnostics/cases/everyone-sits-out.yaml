rulekit: 1
extends: support/base.yaml
phases:
  play:
    sits_out: size(player.hand) < 3
