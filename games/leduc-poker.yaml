rulekit: 1
extends: betting
name: Leduc poker
about: >
  Hold'em in miniature, as researchers play it. Each antes a chip and gets one card. Bets are two
  chips, then four once a shared card is turned, with one raise a round. A pair wins, or else the
  highest card. A third player adds two aces.
players: {min: 2, max: 3, default: 2}

ranks: [J, Q, K, A]
suits: [hearts, spades]
deck:
  court: {ranks: [J, Q, K]}
  aces: {ranks: [A], copies: size(players) - 2}

zones:
  board: {seen_by: all, layout: row}

vars:
  bets: {max: 2}

define:
  bet_size: 4 * ante if board else 2 * ante
  most_at_stake: 13 * ante
  paired(player): player.hand.top.rank == board.top.rank
  strength(player): order(player.hand.top.rank) + (10 if paired(player) else 0)
  confidence: strength(me) - (size(players) - 1)

phases:
  betting:
    actions:
      raise:
        about: You may raise a bet, but only one raise is allowed in a round.
        when: bets == 1
        say: "{me} raises by {bet_size}"
        advice: 1 if confidence > 0 and (paired(me) or not board) else -1
        do: run put_up
    exits:
      first_round_called: {when: round_over and not board, goto: flop}
      second_round_called: {when: round_over, goto: showdown}
  flop:
    enter: deal 1 from stock to board
    exits:
      turned: {goto: betting}

ending:
  max_moves: 2 * (3 * size(players) - 2)

rulebook:
  turn:
    raise:
      text: >
        Once in each round, a player who faces a bet may raise: match it, and bet again. A round is
        over when everyone has checked, or when each of the others has called the last bet or
        folded.
      covers: betting.raise
    rounds:
      text: >
        There are two rounds. In the first, a bet or a raise is {2 * ante}. Then one shared card is
        turned up, and in the second round a bet or a raise is {4 * ante}. It too starts from seat
        0.
      covers: [bet_size, flop, betting.first_round_called, betting.second_round_called]
  scoring:
    best:
      text: >
        A card of the same rank as the shared card makes a pair, which is best. Otherwise the
        highest card is. From low to high the ranks are {take(ranks, size(players) + 1)}. Suits do
        not matter.
      covers: strength
    pair: {example: a pair beats a higher card}
  reference:
    play:
      text: >
        Ante {ante}. Bets of {2 * ante}, then of {4 * ante} after the shared card. One raise a
        round.
      covers: [betting, bet_size]
    best:
      text: A pair with the shared card wins, or else the highest card.
      covers: strength

examples:
  a pair beats a higher card:
    given:
      zones: {hand.0: [JH], hand.1: [KH], stock: [QH, QS, KS, JS]}
    play: [bet, call, bet, raise, call]
    scores: [11, -11]
    winners: [0]
  one raise a round:
    play: [bet, raise]
    then_moves_are: [call, fold]
  equal cards split the pot:
    given:
      zones: {hand.0: [KS], hand.1: [KH], stock: [QH, QS, JH, JS]}
    play: [bet, call, check, check]
    scores: [0, 0]
    winners: [0, 1]
  an odd chip goes to the first of the winners:
    players: 3
    given:
      zones: {hand.0: [KS], hand.1: [KH], hand.2: [AH], stock: [AS, QH, QS, JH, JS]}
    play: [bet, call, fold, check, check]
    scores: [1, 0, -1]
    winners: [0, 1]
