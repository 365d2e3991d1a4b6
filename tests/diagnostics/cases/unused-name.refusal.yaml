rulekit: 1
extends: support/base.yaml
rules:
  done:
    never: {refusal: Not yet., is: false}
ending:
  when: done or not any(p.hand for p in players)
