rulekit: 1
extends: support/base.yaml
define:
  source: me.hand or pile
effects:
  mine: {after: play, do: move source to draw}
