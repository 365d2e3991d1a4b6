rulekit: 1
extends: support/base.yaml
phases:
  play:
    first: players[0]
    actions:
      play: {do: goto blocking}
  blocking:
    actions:
      block: {do: goto play}
