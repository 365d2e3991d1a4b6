rulekit: 1
about: >
  Fixed-limit betting on one hidden card each, and a showdown. A game supplies `bet_size`,
  `most_at_stake`, `strength(player)`, the exit from `betting`, and `confidence`, its advice:
  above 0 to bet, 0 to stay in, below 0 to give up.

zones:
  stock: {seen_by: nobody, layout: stack}
  hand: {per: player, seen_by: owner, layout: fan}

deal:
  from: stock
  each_player: {hand: 1}

vars:
  staked: {per: player, start: ante, min: 0, max: most_at_stake, about: Chips put in the pot.}
  winnings: {per: player, start: 0, min: 0, max: most_at_stake * size(players)}
  folded: {per: player, start: false}
  bets: {start: 0, min: 0, layout: aside, about: Bets and raises in this round.}
  settled: {start: 0, min: 0, layout: aside, about: Players who have met the last bet.}

define:
  ante: 1
  pot: sum(p.staked for p in players)
  to_call: max(p.staked for p in players) - me.staked
  contenders: list(p for p in players if not p.folded)
  round_over: settled == size(contenders)
  profit(player): player.winnings - player.staked

procedures:
  put_up:
    - add to_call + bet_size to me.staked
    - add 1 to bets
    - set settled to 1

phases:
  betting:
    first: players[0]
    sits_out: player.folded
    enter:
      - set bets to 0
      - set settled to 0
    actions:
      check:
        about: You may check only while nobody has bet.
        when: bets == 0
        say: "{me} checks"
        do: add 1 to settled
      bet:
        about: You may bet only while nobody else has.
        when: bets == 0
        say: "{me} bets {bet_size}"
        advice: 1 if confidence > 0 else -1
        do: run put_up
      call:
        about: You may call only when there is a bet to meet.
        when: bets > 0
        say: "{me} calls {to_call}"
        do:
          - add to_call to me.staked
          - add 1 to settled
      fold:
        about: You may fold only when there is a bet to meet.
        when: bets > 0
        say: "{me} folds"
        advice: 1 if confidence < 0 else -1
        do: set me.folded to true
    exits:
      uncontested: {when: size(contenders) == 1, goto: showdown}

  showdown:
    about: The best hand takes the pot. Equal hands split it, and an odd chip goes to the first.
    enter:
      - for: p in contenders if size(contenders) > 1
        do: show p.hand
      - let best = max(strength(p) for p in contenders)
      - let takers = list(p for p in contenders if strength(p) == best)
      - add pot % size(takers) to first(takers).winnings
      - for: p in takers
        do: add pot // size(takers) to p.winnings
      - for: p in players if p.winnings > 0
        do:
          - say: "{p} takes {p.winnings} chips"
      - end game

ending:
  score: profit(player)
  score_name: profit
  winner: player.winnings > 0
  payoff:
    is: profit(player)
    min: -most_at_stake
    max: most_at_stake * (size(players) - 1)

labels:
  pot: pot {pot}

invariants:
  someone_stays_in: size(contenders) > 0
  pot_is_paid_whole: sum(p.winnings for p in players) in [0, pot]

rulebook:
  aim:
    pot:
      text: >
        Win the pot, by holding the best card at the showdown, or by betting so that everyone else
        folds.
      covers: showdown
  setup:
    deal:
      text: >
        Each player puts an ante of {ante} in the pot. Shuffle, and deal one card to each, which
        only they see.
      covers: [deal, staked]
  turn:
    title: Betting
    round:
      text: >
        The player in seat 0 starts, and play runs clockwise, past anyone who has folded. While
        nobody has bet, you may check, which costs nothing, or bet. Once there is a bet, you may
        call, by putting in enough to match it, or fold, and give up the pot.
      covers: betting
  scoring:
    title: The showdown
    showdown:
      text: >
        If all but one have folded, that player takes the pot without showing. Otherwise those who
        are still in show their cards, and the best takes it. Equal hands split it, and an odd chip
        goes to the earliest seat among them.
      covers: showdown
  end:
    winner:
      text: >
        That is the whole game. Whoever takes chips from the pot wins, and your score is what you
        took less what you put in.
      covers: ending
