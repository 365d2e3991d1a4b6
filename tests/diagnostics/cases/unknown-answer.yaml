rulekit: 1
extends: support/base.yaml
answers:
  challenge: {}
phases:
  play:
    turn_start:
      - invite others to challenge
      - ask next to chalenge
      - ask next to challenge or decline
