rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        when: size(me.hand > 0
        advice: size(pile))
        say: "{me plays"
