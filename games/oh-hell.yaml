rulekit: 1
extends: [standard-pack, trumps]
name: Oh Hell
about: >
  Bid how many tricks you will take, then take exactly that many. Highest total wins. In this
  tradition the hands shrink to one card and grow back, the dealer may not make the bids add up,
  every trick scores a point, and an exact bid scores ten more.
players: {min: 3, max: 7, default: 4}

options:
  most_cards: {default: 10, min: 1, max: 17, about: "The first hand's size, if the pack allows."}
  hook: {default: true, about: The dealer may not make the bids add up to the tricks.}

zones:
  upcard: {seen_by: all, layout: stack, about: Its suit is trumps.}

deal:
  from: stock
  each_player: {hand: hand_size}
  table: {upcard: 1}

vars:
  bid: {per: player, type: int, min: 0, max: largest_hand}

define:
  # One card must be left to turn up.
  largest_hand: min(most_cards, 51 // size(players))
  hand_size: min(1 + abs(largest_hand - 1 - deals), largest_hand)
  match_over: deals == 2 * largest_hand - 1
  bids_so_far: sum(p.bid or 0 for p in players)
  # For advice. Chances are rough percentages, fitted in simulation.
  unseen_above(card):
    about: How many higher cards of its suit are not in my hand.
    is: >
      size(r for r in ranks if r > card.rank)
      - size(distinct(c.rank for c in me.hand if c.suit == card.suit and c.rank > card.rank))
  cards_against_me: size(me.hand) * (size(players) - 1)
  trump_chance(card):
    about: A higher trump matters more when more cards are dealt. Even a low one may ruff.
    is: max(100 - unseen_above(card) * cards_against_me // 5, 125 // size(players))
  side_chance(card):
    about: A high card of another suit does best in a long hand at a small table.
    is: min(90 + 4 * size(me.hand) - 14 * size(players), 95) - 20 * unseen_above(card)
  hand_chances: sum(trump_chance(c) if c.suit == trump else max(side_chance(c), 0) for c in me.hand)
  unbeatable_trumps: size(c for c in me.hand if c.suit == trump and unseen_above(c) == 0)
  likely_tricks:
    about: Mostly rounded down, since a trick is easier to lose than to win.
    is: (hand_chances + 10) // 100
  second_best_bid:
    about: For when the hook bars the best. An unbeatable trump is a trick that cannot be lost.
    is: >
      likely_tricks + 1
      if unbeatable_trumps >= likely_tricks or hand_chances > 100 * likely_tricks + 50
      else likely_tricks - 1

rules:
  appeal(card):
    lose:
      about: Once your bid is made, shed your best card that cannot take the trick.
      is: -height(card) if takes_over(card) else 1 + height(card)
    win:
      about: Until then, take tricks if you can and keep your good cards if you cannot.
      when: me.tricks != me.bid
      is: 1 + height(card) if takes_over(card) else -height(card)

procedures:
  prepare:
    - set trump to upcard.top.suit
    - say: "{upcard.top} is turned up, so {trump} are trumps"
    - for: p in players
      do: set p.bid to none
  score_deal:
    - for: p in players
      do:
        - let earned = p.tricks + (10 if p.tricks == p.bid else 0)
        - say: "{p} scores {earned}, with {p.tricks} taken against a bid of {p.bid}"
        - add earned to p.points

phases:
  new_deal:
    exits:
      dealt: {goto: bidding}
  bidding:
    about: Say how many tricks you will take.
    first: left_of(dealer)
    actions:
      bid:
        about: Name any number from none to every trick.
        choose:
          count: 0..hand_size
        require:
          hook:
            about: The dealer may not make the bids add up to the number of tricks.
            is: not (hook and me == dealer and bids_so_far + count == hand_size)
        say: "{me} bids {count}"
        advice: (1 if count == second_best_bid else 0) - 2 * abs(count - likely_tricks)
        do: set me.bid to count
    exits:
      all_bid: {when: turns == size(players), goto: play}

labels:
  bids: {when: any(p.bid != none for p in players), text: "bids add up to {bids_so_far}"}

invariants:
  upcard_names_trumps: trump == upcard.top.suit
  no_extra_tricks: sum(p.tricks for p in players) <= largest_hand

rulebook:
  aim:
    bid:
      text: Say how many tricks you will take, and then take exactly that many.
      covers: score_deal
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal the hands. Turn up the next card: its suit is trumps, and
        it is not played. From low to high the ranks are {ranks}.
      covers: [deal, prepare]
    sizes:
      when: not single_deal
      text: >
        The number of cards in each hand changes from deal to deal. In order, it is {[1 +
        abs(largest_hand - 1 - n) for n in 0..2 * largest_hand - 2]}.
      covers: hand_size
    size:
      when: single_deal
      text: The number of cards in each hand is {largest_hand}.
      covers: hand_size
  bidding:
    bid:
      text: >
        From the dealer's left round to the dealer, each player bids once: any number of tricks,
        from none to all of them.
      covers: bidding
    hook:
      when: hook
      text: The dealer, who bids last, may not make the bids add up to the number of tricks.
      covers: bidding.bid.hook
  scoring:
    points:
      text: >
        You score 1 for each trick that you took, and 10 more if you took exactly as many as you
        bid, even if that was none.
      covers: [scoring, score_deal]
    exact: {example: the last trick makes two bids exact}
  end:
    last_deal:
      when: not single_deal
      text: The match ends after the last of those deals.
      covers: match_over
    winner:
      text: The highest total wins, and ties share the win.
      covers: ending
  reference:
    play:
      text: >
        Bid, then follow suit if you can. The highest trump wins, or else the highest of the suit
        led.
      covers: [playable, power]
    hook:
      when: hook
      text: The dealer may not make the bids add up.
      covers: bidding.bid.hook
    points:
      text: Each trick scores 1, and an exact bid 10 more.
      covers: score_deal

examples:
  the dealer may not make the bids add up:
    players: 3
    options: {most_cards: 2}
    play: [bid 1, bid 0]
    then_moves_are: [bid 0, bid 2]
  without the hook any bid will do:
    players: 3
    options: {most_cards: 2, hook: false}
    play: [bid 1, bid 0]
    then_moves_are: [bid 0, bid 1, bid 2]
  a low trump takes an ace, and exact bids score ten:
    players: 3
    options: {most_cards: 1}
    given:
      phase: play
      vars: {trump: spades, bid.0: 1, bid.1: 1, bid.2: 0}
      zones: {upcard: [9S], hand.0: [AH], hand.1: [2S], hand.2: [KH]}
      rest: stock
    play: [play AH, play 2S, play KH]
    scores: [0, 11, 10]
    winners: [1]
  the last trick makes two bids exact:
    players: 3
    given:
      phase: play
      vars: {trump: clubs, bid.0: 1, bid.1: 1, bid.2: 0}
      zones: {hand.0: [AH], hand.1: [2C], hand.2: [KH]}
      rest: stock
    play: [play AH, play 2C, play KH]
    scores: [0, 11, 10]
  the next deal is one card smaller:
    players: 3
    given:
      phase: play
      vars: {trump: spades, bid.0: 1, bid.1: 1, bid.2: 0}
      zones: {upcard: [9S], hand.0: [AH], hand.1: [2S], hand.2: [KH]}
      rest: stock
    play: [play AH, play 2S, play KH]
    expect:
      - all(size(p.hand) == 9 for p in players)
      - me == players[1]
