# With diff-1-b.yaml, the input for diff-1.json.
rulekit: 1
name: Drop
players: {min: 2, max: 3, default: 3}
options:
  harsh: {default: false}
ranks: [1, 2, 3, 4, 5, 6]
suits: [hearts, spades, clubs]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: stock, each_player: {hand: 3}}
rules:
  fits(card):
    any: {is: true}
    six: {about: A 6 cannot start., when: card.rank == 6, is: pile or harsh}
    heart: {when: card.suit == hearts, is: true}
phases:
  play:
    actions:
      play:
        about: Play a card.
        choose: {card: me.hand}
        require: {fits: fits(card)}
        do: move card to pile
      wait: {last_resort: true}
ending:
  when: any(not p.hand for p in players)
  score: size(player.hand)
  winner: lowest
