rulekit: 1
players: 2
cards: {wolf: {copies: 4}}
zones:
  deck: {seen_by: nobody}
  field: {per: player, seen_by: all}
deal: {from: deck, each_player: {field: 2}}
phases:
  play:
    actions:
      kill:
        choose:
          card: me.field + next.field
        do: move card to deck
ending: {when: not me.field}
