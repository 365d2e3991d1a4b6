rulekit: 1
extends: support/base.yaml
deal:
  each_player: {pile: 1}
  table: {hand: 1, draw: 1}
