rulekit: 1
extends: support/base.yaml
define:
  coming: draw.top.rank
phases:
  play:
    actions:
      play:
        advice: 1 if card.rank == coming else 0
