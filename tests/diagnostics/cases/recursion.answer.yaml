rulekit: 1
extends: support/base.yaml
answers:
  block:
    do: invite next to block
phases:
  play:
    actions:
      play:
        do:
          - invite next to block
