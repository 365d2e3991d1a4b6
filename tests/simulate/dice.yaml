# Small enough to work out exactly. Each player throws a die, and may add one to it; a coin
# then decides whether they throw again. The last throw is the score.
rulekit: 1
name: Dice
players: {min: 1, max: 16, default: 2}
options:
  bonus: {default: 0, min: 0, max: 3, about: Added to the throws of seat 0.}
  cap: {default: 1000, min: 1, max: 1000}
  scale: {default: 1, min: -200000000, max: 200000000}
  warm_up: {default: 0, min: 0, max: 1, about: Uses up a random number and changes no odds.}
ranks: [A]
suits: [clubs]
zones:
  draw: {seen_by: nobody}
deal: {from: draw}
vars:
  thrown: {per: player, start: 0}
rules:
  handicap(player):
    level: {is: 0}
    favoured: {when: player.seat == 0, is: bonus}
effects:
  jackpot:
    after: throw
    when: me.thrown > 100
    do: reverse
phases:
  play:
    enter:
      - pick unused from 0..warm_up
    actions:
      throw:
        choose:
          extra: 0..1
        advice: extra
        do:
          - pick die from 1..4
          - set me.thrown to die + extra + handicap(me)
          - pick coin from 0..1
          - if: coin == 1
            then: keep turn
ending:
  when: turns == size(players)
  score: player.thrown * scale
  max_moves: cap
