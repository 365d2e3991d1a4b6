rulekit: 1
extends: support/base.yaml
options:
  passing: {default: lft, choices: [left, right]}
  style: {default: classic}
  mixed: {default: a, choices: [a, b], max: 3}
