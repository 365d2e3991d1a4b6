rulekit: 1
extends: betting
name: Kuhn poker
about: >
  The smallest poker with a bluff in it. Each antes a chip and gets one card; there is one bet of
  one chip, and the highest card wins. For two this is Harold Kuhn's game; a third adds an ace.
players: {min: 2, max: 3, default: 2}

ranks: [J, Q, K, A]
deck:
  court: {ranks: [J, Q, K]}
  ace: {ranks: [A], copies: size(players) - 2}

define:
  bet_size: 1
  most_at_stake: ante + bet_size
  strength(player): order(player.hand.top.rank)
  confidence: strength(me) - (size(players) - 1)

phases:
  betting:
    exits:
      called: {when: round_over, goto: showdown}

ending:
  max_moves: 2 * size(players) - 1

rulebook:
  turn:
    bet:
      text: >
        A bet is {bet_size}, and nobody may raise. The betting is over when everyone has checked, or
        when each of the others has called or folded.
      covers: betting.called
  scoring:
    best:
      text: >
        The highest card is best. From low to high the cards are {take(ranks, size(players) + 1)}.
      covers: strength
    bluff: {example: a bluff can take the pot}
  reference:
    play:
      text: Ante {ante}. One bet of {bet_size}, and no raise. The highest card wins.
      covers: [betting, strength]

examples:
  two checks go to the higher card:
    given:
      zones: {hand.0: [Q], hand.1: [K], stock: [J]}
    moves_are: [check, bet]
    play: [check, check]
    scores: [-1, 1]
    winners: [1]
  a bluff can take the pot:
    given:
      zones: {hand.0: [Q], hand.1: [J], stock: [K]}
    play: [check, bet, fold]
    scores: [-1, 1]
    winners: [1]
  a called bet doubles the stakes:
    given:
      zones: {hand.0: [K], hand.1: [Q], stock: [J]}
    play: [bet, call]
    scores: [2, -2]
    winners: [0]
  there is no raising:
    play: [bet]
    then_moves_are: [call, fold]
