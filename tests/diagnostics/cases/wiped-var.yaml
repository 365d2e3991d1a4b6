rulekit: 1
players: 2
cards: {wolf: {copies: 4}}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  field: {per: player, seen_by: all}
deal: {from: deck, each_player: {hand: 2}}
vars:
  tired: {per: card, start: false}
effects:
  rest: {arrives_in: field, when: card.tired, do: skip}
phases:
  play:
    actions:
      play:
        choose: {card: me.hand}
        do:
          - set card.tired to true
          - move card to me.field
ending: {when: not me.hand}
