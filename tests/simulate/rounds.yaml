# Several deals, with every way to choose a card: by face, by rank, in a set and in an answer.
rulekit: 1
name: Rounds
players: {min: 2, max: 4, default: 3}
ranks: [1, 2, 3, 4, 5]
suits: [hearts, spades]
attributes:
  worth: {default: 1}
cards:
  5: {title: Crown, worth: 3}
zones:
  draw: {seen_by: nobody}
  pile: {seen_by: all}
  bin: {seen_by: nobody}
  hand: {per: player, seen_by: owner, sorted: true}
deal: {from: draw, each_player: {hand: 2}}
vars:
  points: {per: player, start: 0}
  called: {type: rank}
answers:
  follow:
    choose:
      card: list(c for c in me.hand if c.suit == pile.top.suit)
    do: move card to pile
phases:
  dealing:
    starts_deal: true
    enter:
      - set called to none
      - redeal
    exits:
      dealt: {goto: play}
  play:
    sits_out: not player.hand
    actions:
      lay:
        choose: {card: me.hand}
        do:
          - move card to pile
          - add card.worth to me.points
          - invite others to follow
      drop:
        choose:
          cards: {some: 1..2, from: me.hand}
        advice: -1
        do: move cards to bin
      call:
        when: called == none
        choose: {rank: ranks}
        do:
          - set called to rank
          - keep turn
    exits:
      empty: {when: not any(p.hand for p in players), goto: dealing}
ending:
  when: any(p.points >= 4 for p in players)
  score: player.points
measures:
  high:
    about: Cards above a 3 in the first hand.
    at: start
    is: size(c for c in player.hand if c.rank > 3)
  length: {at: deal_end, is: deal_moves}
examples:
  a crown in hand:
    given:
      phase: play
      moves_made: 7
      zones: {hand.0: [5H, 1S], hand.1: [2H, 2S], hand.2: [3H, 3S]}
