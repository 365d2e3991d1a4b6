rulekit: 1
extends: support/base.yaml
rules:
  fits(card):
    anything: {is: not pile or card.rank >= pile.top.rank}
phases:
  play:
    actions:
      bluff:
        choose: {card: me.hand}
        do: move card to pile face down
