rulekit: 1
extends: support/base.yaml
zones:
  hand: {sorted: true}
phases:
  play:
    actions:
      hide:
        choose: {card: me.hand}
        do: turn card face down
