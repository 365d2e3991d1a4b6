rulekit: 1
extends: standard-pack
name: Klondike
about: >
  The classic patience. Build each suit up from its ace, using seven columns that run down in
  alternating colours. In this version any part of a column may be moved, cards may come back from
  the foundations, and the waste may be turned over without limit. The score is the cards built up.
players: 1

options:
  turn_count: {default: 1, min: 1, max: 3, about: Cards turned from the stock at a time.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  stock: {seen_by: nobody, layout: stack}
  waste: {seen_by: all, layout: stack, shows: turn_count}
  foundation: {per: suit, seen_by: all, layout: stack}
  face_down: {per: 7, seen_by: nobody, layout: column}
  column: {per: 7, seen_by: all, layout: column, lies_on: face_down}

deal:
  about: Each column shows one card, on top of none to six that lie face down.
  from: stock
  table: {column: 1}

vars:
  left_last_time: {start: 52, layout: aside, about: Cards not yet in play at the last recycle.}

define:
  red(card): card.suit in [diamonds, hearts]
  home: sum(size(pile) for pile in foundation)
  left: size(stock) + size(waste) + sum(size(pile) for pile in face_down)
  face_up: list(c for pile in column for c in pile)
  place_of(card): first(n for n in 0..6 if card in column[n])
  run_from(card): >
    drop(column[place_of(card)], index(column[place_of(card)], card)) if place_of(card) else [card]
  uncovers(card): any(face_down[n] and column[n][0] == card for n in 0..6)

rules:
  fits(card, onto):
    next_lower:
      about: A column runs down by one rank, in alternating colours.
      refusal: Only a card one rank lower and of the other colour goes on the {onto}.
      is: order(card.rank) + 1 == order(onto.rank) and red(card) != red(onto)
    space:
      about: Only a king may fill an empty column.
      when: not onto
      is: card.rank == K

effects:
  turn_up:
    about: A face-down card that is uncovered is turned up.
    after: [found, build]
    when: any(face_down[n] and not column[n] for n in 0..6)
    do:
      for: n in 0..6 if not column[n]
      do: deal 1 from face_down[n] to column[n]

phases:
  play:
    enter:
      - for: n in 1..6
        do: deal n from stock to face_down[n]
    actions:
      found:
        about: Put a card up on the foundation of its suit.
        choose:
          card:
            about: Only the top card of the waste or of a column can go up.
            from: list(pile.top for pile in column) + [waste.top]
        require:
          next_up:
            about: A foundation runs up from the ace, one rank at a time.
            refusal: The {card.suit} foundation needs the {ranks[size(foundation[card.suit])]} next.
            is: order(card.rank) == size(foundation[card.suit])
        say: "{me} plays {card}"
        advice: 5
        do: move card to foundation[card.suit]
      build:
        about: Move a card, with any that lie on it, onto a column.
        choose:
          card:
            about: Move a face-up card of a column, or the top of the waste or of a foundation.
            from: face_up + [waste.top] + list(pile.top for pile in foundation)
          spot: 0..6
        require:
          fits: fits(card, column[spot].top)
        advice: 6 if uncovers(card) else 4 if card == waste.top else -5
        do: move run_from(card) to column[spot]
      turn:
        about: Turn cards while the stock has some.
        when: stock
        do: deal turn_count from stock to waste
      recycle:
        about: When the stock is used up, the waste is turned over to make a new one.
        when: waste and not stock
        say: "{me} turns the waste over"
        advice: 0 if left < left_last_time else -2
        do:
          - deal size(waste) from waste to stock
          - set left_last_time to left
      give_up:
        about: You may give up once you have been through the stock.
        when: not stock
        say: "{me} gives up"
        advice: -1
        do: end game

ending:
  when: home == 52
  score: home
  winner: home == 52
  payoff: {is: home, min: 0, max: 52}
  max_moves: 2000

invariants:
  columns_run_down: all(fits(pile[n], pile[n - 1]) for pile in column for n in 1..size(pile) - 1)
  nothing_stays_covered: all(column[n] or not face_down[n] for n in 0..6)

rulebook:
  aim:
    home:
      text: >
        Move every card to the four foundations, each of which runs up in one suit from ace to king.
      covers: ending.winner
  setup:
    deal:
      text: >
        Shuffle, and lay out seven columns. The first has no face-down card, the second one, and so
        on up to six. Each has one face-up card on top. The other cards lie face down as the stock.
        The foundations and the waste start empty.
      covers: [deal, play.enter]
  turn:
    title: The moves
    moves:
      text: >
        Make any of these moves, in any order:
      list:
        - >
          Put the top card of a column or of the waste on the foundation of its suit. A foundation
          starts with the ace and goes up one rank at a time.
        - >
          Move a card onto a column. It may be the top card of the waste or of a foundation, or any
          face-up card of another column, which takes along the cards that lie on it.
        - >
          Turn cards from the stock face up onto the waste, {turn_count} at a time, or as many as
          are left. Only the top card of the waste can be played.
        - >
          When the stock is empty, turn the waste over, without shuffling, to make a new one. You
          may do so any number of times.
      covers: [play.found, play.build, play.turn, play.recycle]
    fits:
      text: >
        A card goes on a column only if it is one rank lower than the card that it covers, and of
        the other colour. The ranks run {ranks}.
      covers: fits.next_lower
    space: {quote: fits.space}
    turn_up: {quote: turn_up}
    run:
      example: a run moves together, and the card beneath is turned up
  end:
    winner:
      text: >
        You win when all 52 cards are on the foundations. Whenever the stock is empty you may give
        up instead, and lose. Your score is the number of cards on the foundations.
      covers: [ending, play.give_up]
  reference:
    columns:
      text: >
        Columns: down, in alternating colours. Only a king fills a space.
      covers: fits
    foundations:
      text: >
        Foundations: up by suit, from the ace.
      covers: play.found
    stock:
      text: >
        Stock: {turn_count} at a time, as often as you like.
      covers: [play.turn, play.recycle]

examples:
  the layout:
    expect:
      - size(stock) == 24
      - all(size(face_down[n]) == n and size(column[n]) == 1 for n in 0..6)
  a run moves together, and the card beneath is turned up:
    given:
      zones: {column.0: [9S], face_down.1: [2D], column.1: [8H, 7C], column.2: [9D]}
      rest: stock
    refused: {build 8H 2: next_lower, build 8H 3: space, found 7C: next_up}
    play: [build 8H 0]
    expect: size(column[0]) == 3 and column[1].top == 2D
  the waste comes round again in the same order:
    options: {turn_count: 3}
    given:
      zones: {stock: [5C, 6C, 7C, 8C], column.0: [KS]}
      rest: face_down.0
    play: [turn, turn, recycle, turn]
    expect: waste.top == 6C and stock.top == 5C
  giving up wins nothing:
    given:
      zones: {stock: [], foundation.clubs: [AC], column.0: [KS]}
      rest: face_down.0
    play: [give_up]
    scores: [1]
    winners: []
  a run leaves the first column whole:
    given:
      zones: {column.0: [8H, 7C], column.1: [9S]}
      rest: stock
    play: [build 8H 1]
    expect: not column[0] and size(column[1]) == 3
