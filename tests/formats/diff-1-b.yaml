rulekit: 1
extends: diff-1-a.yaml
define:
  third: size(pile) == 3
rules:
  fits: {six: remove}
effects:
  third: {about: The third card skips., after: play, when: third, do: skip}
phases:
  play:
    actions:
      play: {about: Play any card.}
