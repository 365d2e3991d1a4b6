rulekit: 1
extends: support/base.yaml
labels:
  best: {per: player, text: "holds {max(player.hand)}"}
