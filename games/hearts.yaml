rulekit: 1
extends: [standard-pack, tricks]
name: Hearts
about: >
  Avoid taking hearts and the queen of spades, or take them all. Lowest total wins. These are the
  American rules: three cards are passed, the lowest club opens, and the first trick is kept clean.
players: {min: 3, max: 5, default: 4}

options:
  target: {default: 100, min: 1, max: 500, about: The total that ends the match.}
  passing: {default: true, about: Three cards are passed before play.}
  queen_breaks_hearts: {default: true, about: Hearts may be led once the queen has fallen.}

deck:
  pack:
    about: Low cards are left out so that the deal comes out even.
    copies: 0 if rank == 2 and suit in short_suits else 1

zones:
  passed: {per: player, seen_by: owner, sorted: true, layout: fan}

deal:
  from: stock
  each_player: {hand: hand_size}

vars:
  broken: {start: false, about: Whether hearts may be led.}

define:
  short_suits: take([diamonds, clubs], 52 % size(players))
  hand_size: 52 // size(players)
  lowest_club: 3C if clubs in short_suits else 2C
  first_trick: size(me.hand) == hand_size
  passes:
    about: Seats to the left that cards travel, deal by deal. Left, right, across, then no pass.
    is: take([1, -1, 2, -2], size(players) - 1) + [0]
  pass_distance: passes[deals % size(players)]
  penalty(card): 13 if card == QS else 1 if card.suit == hearts else 0
  taken(player): sum(penalty(c) for c in player.won)
  match_over: any(p.points >= target for p in players)
  highest_total: 26 if single_deal else target + 25
  danger(card): order(card.rank) + 2 * penalty(card) + (12 if card in [KS, AS] else 0)

rules:
  playable(card):
    unbroken:
      about: Hearts may not be led until they are broken, unless you hold nothing else.
      when: not trick and not broken and card.suit == hearts
      is: all(c.suit == hearts for c in me.hand)
    clean_first_trick:
      about: No heart or queen of spades on the first trick, unless you hold nothing else.
      when: first_trick and penalty(card) > 0
      is: all(penalty(c) > 0 for c in me.hand)
    opening:
      about: The lowest club opens the play.
      refusal: The lowest club, the {lowest_club}, opens the play.
      when: first_trick and not trick
      is: card == lowest_club
  appeal(card):
    stay_low:
      about: A card that may take the trick should be a harmless one.
      is: -danger(card)
    duck:
      about: Better still, be rid of the most dangerous card that cannot take it.
      when: not takes_over(card)
      is: 1 + danger(card)

procedures:
  prepare: set broken to false
  score_deal:
    - let shooter = first(p for p in players if taken(p) == 26)
    - if: shooter
      then:
        - say: "{shooter} shoots the moon"
    - for: p in players
      do:
        - let cost = 26 - taken(p) if shooter else taken(p)
        - if: cost != 0 and not shooter
          then:
            - say: "{p} scores {cost} for {list(c for c in p.won if penalty(c) != 0)}"
          else:
            - say: "{p} scores {cost}"
        - add cost to p.points

effects:
  hearts_broken:
    about: Hearts are broken, and may now be led.
    after: play
    when: not broken and (card.suit == hearts or (queen_breaks_hearts and card == QS))
    do: set broken to true

phases:
  new_deal:
    exits:
      pass: {when: passing and pass_distance != 0, goto: choosing}
      hold: {goto: play}
  choosing:
    about: Choose three cards to pass.
    first: players[0]
    actions:
      pass:
        about: Set a card aside. Nobody sees their new cards until all have chosen.
        choose:
          card: me.hand
        say: "{me} passes {card} to {left_of(me, pass_distance)}"
        advice: danger(card)
        do:
          - move card to me.passed
          - if: size(me.passed) < 3
            then: keep turn
    exits:
      all_chosen: {when: turns == size(players), goto: exchange}
  exchange:
    enter:
      - for: p in players
        do: move p.passed to left_of(p, pass_distance).hand
    exits:
      exchanged: {goto: play}
  play:
    first: first(p for p in players if lowest_club in p.hand)

ending:
  winner: lowest
  payoff:
    about: Each player pays each other one the difference between their totals.
    is: sum(p.points - player.points for p in players)
    min: -highest_total * (size(players) - 1)
    max: highest_total * (size(players) - 1)

labels:
  taken:
    about: The points among the cards taken in this deal.
    per: player
    when: taken(player) != 0
    text: points {taken(player)}

invariants:
  whole_deals_scored: sum(p.points for p in players) % 26 == 0
  hearts_fall_broken: broken or not any(c.suit == hearts for p in players for c in p.won)

rulebook:
  aim:
    avoid:
      text: >
        Take as few penalty points as you can: avoid tricks that hold hearts or the queen of spades.
        Or take every one of those cards, and the others pay instead.
      covers: [penalty, ending.winner]
  setup:
    deal:
      text: >
        Shuffle, and deal all the cards, {hand_size} to each player. From low to high the ranks are
        {ranks}.
      covers: [deal, prepare]
  passing:
    pass:
      when: passing
      text: >
        Before play, each player chooses any three cards and passes them face down. Nobody sees
        their new cards until all have chosen.
      covers: [choosing, exchange, new_deal.pass]
    three:
      when: passing and size(players) == 3
      text: >
        The cards go to the left in the first deal and to the right in the second. In the third
        nobody passes. Then the cycle starts again.
      covers: [passes, pass_distance]
    four:
      when: passing and size(players) == 4
      text: >
        The cards go to the left in the first deal, to the right in the second, and across the table
        in the third. In the fourth nobody passes. Then the cycle starts again.
      covers: [passes, pass_distance]
    five:
      when: passing and size(players) == 5
      text: >
        The cards go to the left in the first deal, to the right in the second, two seats to the
        left in the third, and two seats to the right in the fourth. In the fifth nobody passes.
        Then the cycle starts again.
      covers: [passes, pass_distance]
  turn:
    lead: Whoever holds the lowest club, the {lowest_club}, must lead it to the first trick.
    broken:
      when: queen_breaks_hearts
      text: >
        Hearts are broken once any heart, or the queen of spades, has been played in this deal. The
        queen may be led whether they are broken or not.
      covers: hearts_broken
    broken_by_hearts:
      when: not queen_breaks_hearts
      text: >
        Hearts are broken once any heart has been played in this deal. The queen of spades does not
        break them, and may be led whether they are broken or not.
      covers: hearts_broken
    clean: {example: the first trick is kept clean}
    unbroken:
      example: hearts wait to be broken, and suit must be followed
  scoring:
    cards:
      text: >
        When all the tricks are played, add penalty points to your total for the cards in those that
        you took:
      list:
        - Each heart costs 1.
        - The queen of spades costs 13.
      covers: [penalty, scoring]
    moon:
      text: >
        If one player took all 26 points, that is all 13 hearts and the queen, they have shot the
        moon. They score 0 for the deal, and every other player adds 26.
      covers: score_deal
    shooting: {example: the last trick completes a moon}
  end:
    target:
      when: not single_deal
      text: The match ends after a deal that leaves any total at {target} or more.
      covers: match_over
    winner:
      text: The lowest total wins, and ties share the win.
      covers: ending
  reference:
    lead:
      text: The {lowest_club} leads. Follow suit if you can. The highest card of the suit led wins.
      covers: [play.first, playable.follow_suit, power]
    limits:
      text: >
        No penalty cards on the first trick, and no heart lead until hearts are broken, unless you
        have no choice.
      covers: [playable.unbroken, playable.clean_first_trick]
    points:
      text: Each heart 1, the queen of spades 13. Take all 26, and everyone else gets 26 instead.
      covers: [penalty, score_deal]
    target:
      when: not single_deal
      text: When any total reaches {target}, the lowest wins.
      covers: [match_over, ending]

examples:
  the two of clubs opens:
    given:
      phase: play
      zones:
        hand.0: [2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC, 2H]
        hand.1: [AC, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD]
        hand.2: [AD, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, KS, AS]
        hand.3: [3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH, QS]
    moves_are: [play 2C]
    refused: {play 3C: opening}
    play: [play 2C, play AC, play AS, play QS]
    expect:
      - taken(players[1]) == 13
      - me == players[1]
      - broken
  the first trick is kept clean:
    given:
      phase: play
      player: 1
      vars: {taker: 0}
      zones:
        trick: [2C]
        hand.1: [2D, QS, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH]
      rest: stock
    moves_are: [play 2D]
    refused: {play QS: clean_first_trick, play 2H: clean_first_trick}
  hearts wait to be broken, and suit must be followed:
    given:
      phase: play
      zones: {hand.0: [5D, 9H], hand.1: [7D, KS]}
      rest: stock
    refused: {play 9H: unbroken}
    play: [play 5D]
    then_moves_are: [play 7D]
  five play without the two lowest cards, and the three of clubs opens:
    players: 5
    options: {passing: false}
    moves_are: [play 3C]
    expect:
      - all(size(p.hand) == 10 and 2D not in p.hand for p in players)
  three play without the two of diamonds:
    players: 3
    options: {passing: false}
    moves_are: [play 2C]
    expect:
      - all(size(p.hand) == 17 and 2D not in p.hand for p in players)
  passed cards arrive together:
    given:
      phase: choosing
      player: 3
      turns: 3
      zones:
        passed.0: [2C, 3C, 4C]
        passed.1: [2D, 3D, 4D]
        passed.2: [2S, 3S, 4S]
        hand.3: [2H, 3H, 4H]
      rest: stock
    play: [pass 2H, pass 3H, pass 4H]
    expect:
      - 2H in players[0].hand
      - me == players[1]
  shooting the moon gives everyone else 26:
    options: {single_deal: true}
    given:
      phase: play
      vars: {broken: true, tricks.0: 3}
      zones:
        won.0: [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH]
        hand.0: [AH]
        hand.1: [QS]
        hand.2: [5C]
        hand.3: [5D]
      rest: stock
    play: [play AH, play QS, play 5C, play 5D]
    scores: [0, 26, 26, 26]
    winners: [0]
  the last trick completes a moon:
    given:
      phase: play
      vars: {broken: true}
      zones:
        won.0: [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH]
        hand.0: [AH]
        hand.1: [QS]
        hand.2: [5C]
        hand.3: [5D]
      rest: stock
    play: [play AH, play QS, play 5C, play 5D]
    scores: [0, 26, 26, 26]
  the match ends when a total reaches 100:
    given:
      phase: play
      vars: {broken: true, deals: 4, points.0: 99, points.1: 5}
      zones: {won.1: [QS], hand.0: [AC], hand.1: [2H], hand.2: [5C], hand.3: [5D]}
      rest: stock
    play: [play AC, play 2H, play 5C, play 5D]
    scores: [100, 18, 0, 0]
    winners: [2, 3]
