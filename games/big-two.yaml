rulekit: 1
extends: match
name: Big Two
about: >
  Be rid of your cards first by beating the last set with a better one of the same size: a single
  card, a pair, three of a kind or a five-card poker hand. Twos are high, and suits break ties:
  diamonds, clubs, hearts, spades. Cards left count against you. In this version the lowest card
  dealt opens every deal, a player who has passed may come in again, no straight has a 2, and
  flushes go by their highest card.
players: {min: 2, max: 4, default: 4}

options:
  target: {default: 30, min: 1, max: 200, about: The total that ends the match.}

ranks: [3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A, 2]
suits: [diamonds, clubs, hearts, spades]

zones:
  pack: {seen_by: nobody, layout: aside}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}
  pile: {seen_by: all, sorted: true, layout: row, about: The set to beat.}
  played: {seen_by: all, layout: aside}

deal:
  from: pack
  each_player: {hand: 13}

vars:
  leader: {type: player, about: Who played the set on the table.}

define:
  match_over: any(p.points >= target for p in players)
  # A set is always sorted, so its cards can be named by place.
  alike(cards, low, high): cards[low].rank == cards[high].rank
  flush(cards): all(c.suit == cards[0].suit for c in cards)
  straight(cards): >
    all(order(cards[n].rank) == order(cards[0].rank) + n for n in 1..4) and cards[4].rank != 2
  full_house(cards): >
    alike(cards, 0, 1) and alike(cards, 3, 4) and (alike(cards, 1, 2) or alike(cards, 2, 3))
  four_of_a_kind(cards): alike(cards, 0, 3) or alike(cards, 1, 4)
  is_set(cards): grade(cards) > 0 if size(cards) == 5 else alike(cards, 0, -1)
  power(card): 4 * order(card.rank) + order(card.suit)
  strength(cards): power(decider(cards)) + (52 * grade(cards) if size(cards) == 5 else 0)
  # For advice: the cards that a set would part from others of their rank.
  strays(cards): size(c for c in me.hand - cards if any(c.rank == mine.rank for mine in cards))

rules:
  grade(cards):
    nothing:
      about: Five cards must make one of the hands below. Each beats all those before it.
      is: 0
    straight:
      about: A straight is five ranks in a row, from 3 up to ace.
      when: straight(cards)
      is: 1
    flush:
      about: A flush is five cards of one suit, and a straight flush is the best hand of all.
      when: flush(cards)
      is: 5 if straight(cards) else 2
    full_house:
      about: A full house is three of one rank and two of another.
      when: full_house(cards)
      is: 3
    four_of_a_kind:
      about: Four of a kind are played with any fifth card.
      when: four_of_a_kind(cards)
      is: 4
  decider(cards):
    highest:
      about: Sets of one kind go by their highest card.
      is: cards[-1]
    most:
      about: A full house goes by its three, and four of a kind by its four.
      when: size(cards) == 5 and (full_house(cards) or four_of_a_kind(cards))
      is: cards[2]
  penalty(count):
    single: {about: Each card left costs 1., is: count}
    double: {about: "With ten or more, each costs 2.", when: count >= 10, is: 2 * count}
    treble: {about: "With all thirteen, each costs 3.", when: count == 13, is: 3 * count}

procedures:
  prepare:
    - let lowest = min(c for p in players for c in p.hand)
    - give turn to first(p for p in players if lowest in p.hand)
    - set leader to none
  score_deal:
    - say: "{me} goes out"
    - for: p in players if p.hand
      do:
        - let cost = penalty(size(p.hand))
        - say: "{p} has {size(p.hand)} left, at a cost of {cost}"
        - add cost to p.points

phases:
  new_deal:
    exits:
      dealt: {goto: play}

  play:
    about: Each player in turn beats the set on the table or passes.
    actions:
      play:
        about: Lead any set, or beat the one on the table.
        choose:
          cards:
            about: Lead one, two, three or five cards. After that, play as many as were led.
            some: "[size(pile)] if pile else [1, 2, 3, 5]"
            from: me.hand
        require:
          opening:
            about: The first set of a deal must have your lowest card.
            refusal: The first set of a deal must have your lowest card, the {me.hand[0]}.
            is: leader or me.hand[0] in cards
          a_set:
            about: Play cards of one rank, or a straight, flush, full house or four and one more.
            is: is_set(cards)
          better:
            about: Play a better set than the one on the table.
            refusal: Play a better set than {pile}.
            is: not pile or strength(cards) > strength(pile)
        say: "{me} plays {cards}"
        # Many cards, low ones, and unbroken if possible.
        advice: 80 + 12 * size(cards) - power(cards[-1]) - 10 * strays(cards)
        do:
          - move pile to played
          - move cards to pile
          - set leader to me
      pass:
        about: You may pass, unless it is your lead. A set that nobody beats wins the lead.
        refusal: You may not pass when it is your lead.
        when: pile
        say: "{me} passes"
        do:
          if: next == leader
          then: move pile to played
    exits:
      gone_out: {when: not me.hand, goto: scoring}

ending:
  about: When a total reaches the target, the lowest total wins.
  winner: lowest
  max_moves: 50000

labels:
  last_card: {per: player, when: size(player.hand) == 1, text: last card}

invariants:
  the_pile_is_a_set: not pile or (size(pile) != 4 and is_set(pile))
  nobody_answers_their_own_set: not pile or me != leader or not me.hand

rulebook:
  aim:
    out:
      text: Be the first to play all your cards. Cards left in your hand count against you.
      covers: [play.gone_out, score_deal]
  setup:
    deal:
      text: Shuffle, and deal 13 cards each. Any others are put aside unseen.
      covers: deal
    order:
      text: >
        From low to high the ranks are {ranks}. Between cards of one rank the suit decides; from low
        to high, {suits}.
      covers: power
  turn:
    opening:
      text: >
        Whoever holds the lowest card that was dealt leads, with a set that has that card in it.
        Play runs clockwise.
      covers: [prepare, play.play.opening]
    play:
      text: >
        A lead may be any set: one card, two or three of one rank, or a five-card hand. After it,
        each player in turn either plays a better set of the same number of cards, or passes.
      covers: play.play
    pass:
      text: >
        You may pass although you could play, and may play again after passing. When all the others
        have passed in a row, whoever played the last set leads afresh. You may not pass a lead.
      covers: play.pass
    small_sets:
      text: Between single cards, pairs or threes, the set with the highest card is better.
      covers: decider.highest
    pairs: {example: the higher suit decides between equal pairs}
  hands:
    title: Five-card hands
    kinds:
      text: >
        Each kind beats all those before it:
      list:
        - >
          A straight is five ranks in a row, from 3 up to ace. It never has a 2. The highest card
          decides between straights.
        - >
          A flush is five cards of one suit. The highest card decides, by its rank and then its
          suit.
        - A full house is three of one rank and two of another. The three decide.
        - Four of a kind is played with any fifth card. The four decide.
        - A straight flush is a straight in one suit. The highest card decides.
      covers: [grade, decider.most]
    full_house: {example: a full house goes by its three}
  scoring:
    cards:
      text: >
        The deal ends as soon as a player has no cards. Each of the others adds points for the cards
        that they hold:
      quote: penalty
      covers: [scoring, score_deal, play.gone_out]
  end:
    target:
      when: not single_deal
      text: The match ends after a deal that leaves any total at {target} or more.
      covers: match_over
    winner:
      text: The lowest total wins, and ties share the win.
      covers: ending
  reference:
    order:
      text: >
        Ranks, low to high: {ranks}. Suits: {suits}.
      covers: power
    hands:
      text: >
        Five cards, low to high: straight, flush, full house, four of a kind, straight flush.
      covers: grade
    points:
      text: Cards left cost 1 each, 2 each from ten cards, 3 each for all thirteen.
      covers: penalty

examples:
  the three of diamonds opens:
    expect:
      - 3D in me.hand
  the first set has the lowest card:
    players: 2
    given:
      phase: play
      zones: {hand.0: [3D, 3S, 9C], hand.1: [4C]}
      rest: pack
    refused: {play 3S: opening, play 3D 9C: a_set}
    play: [play 3D 3S]
    then_moves_are: [pass]
  the higher suit decides between equal pairs:
    players: 2
    given:
      <<: &answering {phase: play, vars: {leader: 1}, rest: played}
      zones: {pile: [9C, 9H], hand.0: [5C, 5S, 9D, 9S, 2S], hand.1: [4C]}
    refused: {play 5C 5S: better}
    play: [play 9D 9S]
  a flush beats a straight, and no straight has a 2:
    players: 2
    given:
      <<: *answering
      zones: {pile: [6D, 7C, 8C, 9C, 10S], hand.0: [3H, 4H, 6H, 7H, JH, QD, KC, AC, 2S]}
    refused: {play JH QD KC AC 2S: a_set}
    play: [play 3H 4H 6H 7H JH]
  a full house goes by its three:
    players: 2
    given:
      <<: *answering
      zones: {pile: [3D, 3C, 8D, 8C, 8H], hand.0: [5D, 5C, 5H, 9D, 9C, 9H, 2D, 2S], hand.1: [4C]}
    refused: {play 5D 5C 5H 2D 2S: better}
    play: [play 5D 5C 9D 9C 9H]
  a straight flush beats four of a kind:
    players: 2
    given:
      <<: *answering
      zones: {pile: [AS, 2D, 2C, 2H, 2S], hand.0: [3D, 4D, 5D, 6D, 7D, 9D], hand.1: [4C]}
    refused: {play 4D 5D 6D 7D 9D: better}
    play: [play 3D 4D 5D 6D 7D]
  a player who has passed may come in again, and the last to play leads:
    players: 3
    given:
      <<: *answering
      zones: {hand.0: [4D, 5D], hand.1: [3C, KC], hand.2: [6H, 7H]}
    play: [play 4D, pass, play 6H, pass, play KC, pass, pass]
    expect:
      - not pile and me == players[1]
  ten cards left cost double, and thirteen treble:
    options: {single_deal: true}
    given:
      <<: *answering
      zones:
        hand.0: [2S]
        hand.1: [3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD]
        hand.2: [3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC]
        hand.3: [3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH, 2H]
    play: [play 2S]
    scores: [0, 9, 20, 39]
    winners: [0]
