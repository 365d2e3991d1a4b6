rulekit: 1
extends: base.yaml
deal:
  each_player: {hand: 2}
examples:
  three cards each: {expect: size(me.hand) == 3}
