rulekit: 1
extends: support/base.yaml
options:
  pace: {default: slow, choices: [slow, fast]}
  side: {default: left, choices: [left, right]}
phases:
  play:
    actions:
      play:
        when: pace == left
