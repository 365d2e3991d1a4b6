# The third move divides by zero.
rulekit: 1
players: 2
ranks: [1, 2]
suits: [hearts]
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
deal:
  from: stock
  each_player: {hand: 1}
vars:
  total: {start: 0}
phases:
  main:
    actions:
      go:
        do: add 6 // (2 - turns) to total
ending:
  when: total > 100
