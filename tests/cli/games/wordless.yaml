# A game with no `say`, no `about` and no layout hints, in suits that have no symbols.
rulekit: 1
players: 2
ranks: [1, 2, 3]
suits: [moons, stars]
zones:
  supply: {seen_by: nobody}
  middle: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal:
  from: supply
  each_player: {hand: 2}
vars:
  points: {per: player, start: 0}
phases:
  main:
    actions:
      wager:
        choose:
          amount: 1..300
          side: suits
        do: add amount to me.points
      discard:
        choose:
          card: me.hand
        advice: 2
        do: move card to middle
      look:
        when: supply
        do: deal 1 from supply to me.hand
ending:
  when: not me.hand
  score: player.points
