rulekit: 1
extends: support/base.yaml
ending:
  when: any(size(s) > 30 for s in subsets(1..30, 15))
