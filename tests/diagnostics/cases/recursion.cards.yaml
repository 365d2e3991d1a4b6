rulekit: 1
extends: support/base.yaml
attributes:
  cost: 0
  on_play: {type: steps}
cards:
  echo: {on_play: run pile.top.on_play}
  dud: {on_play: run card.cost}
phases:
  play:
    actions:
      play:
        do: run card.on_play
