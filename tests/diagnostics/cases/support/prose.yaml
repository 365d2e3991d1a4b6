rulekit: 1
players: 2
ranks: [1, 2, 3]
zones:
  pile: {seen_by: all}
deal: {from: pile}
define:
  ante: 1
  pot: size(pile)
phases:
  betting:
    actions:
      check: {about: Do nothing.}
      fold: {about: Give up., do: end game}
ending: {score: pot + ante}
rulebook:
  end:
    points: {text: Score the pot., covers: ending}
