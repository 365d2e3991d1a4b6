rulekit: 1
extends: base.yaml
rules:
  fits(card):
    anything: {refusal: "The pile holds {pile}."}
