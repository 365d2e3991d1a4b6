rulekit: 1
extends: support/base.yaml
phases:
  play:
    enter:
      - turn draw.top over
      - deal 1 face down from draw to pile
      - move draw.top to pile facedown
      - flip draw.top
