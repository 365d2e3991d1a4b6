# The game that most cases extend, so that each holds only its mistake.
rulekit: 1
name: Base
players: 2
ranks: [1, 2, 3, 4]
suits: [hearts, spades]
zones:
  draw: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
deal:
  from: draw
  each_player: {hand: 3}
rules:
  fits(card):
    anything: {is: true}
phases:
  play:
    actions:
      play:
        choose:
          card: me.hand
        require:
          fits: fits(card)
        do: move card to pile
ending:
  when: not any(p.hand for p in players)
