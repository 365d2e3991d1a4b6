rulekit: 1
extends: support/base.yaml
about: "A game of skill.
name: Skill
