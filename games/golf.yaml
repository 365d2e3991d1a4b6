rulekit: 1
extends: [standard-pack, match]
name: Golf
about: >
  Six-card Golf. Your cards lie face down in two rows of three, and you swap them for lower ones
  until all are face up. Two of a rank in one column cancel. The lowest total after nine holes wins.
  In this version, throwing away the card that you drew turns up one of your own.
players: {min: 2, max: 6, default: 3}

options:
  holes: {default: 9, min: 1, max: 18, about: How many deals a match has.}
  flip_after_discard:
    default: true
    about: A player who throws away the drawn card turns up one of their own.
  last_turns:
    default: false
    about: When one player's cards are all face up, each of the others has one more turn.

deck:
  pack: {copies: 1 if size(players) <= 4 else 2}

zones:
  stock: {seen_by: nobody, restock: "drop_last(pile, 1)"}
  pile: {seen_by: all, layout: stack, about: The discards.}
  grid: {per: [player, 2, 3], seen_by: nobody, about: Two rows of three cards.}
  hand: {per: player, seen_by: owner, layout: stack, about: The card that you have drawn.}

deal:
  from: stock
  each_player: {grid: 1}
  table: {pile: 1}

vars:
  must_flip: {start: false, layout: aside, about: The mover has just discarded.}

define:
  match_over: deals == holes
  at(player, row, column): player.grid[row][column].top
  cards_down(player): size(place for place in player.grid if place.top.face_down)
  turn_over: not me.hand and not must_flip
  hole_over: turn_over and cards_down(next if last_turns else me) == 0
  # A face-down card counts as `unseen`: nothing on the table, and about the average for advice.
  counts(card, unseen): value(card.rank) if card.face_up else unseen
  column_score(upper, lower, unseen): >
    0 if upper.face_up and lower.face_up and upper.rank == lower.rank
    else counts(upper, unseen) + counts(lower, unseen)
  showing(player): sum(column_score(at(player, 0, n), at(player, 1, n), 0) for n in 0..2)
  # For advice.
  beside(rank, card): 0 if card.face_up and card.rank == rank else value(rank) + counts(card, 5)
  saving(rank, row, column):
    about: How many points a card of this rank is likely to save in that place.
    is: >
      column_score(at(me, 0, column), at(me, 1, column), 5) - beside(rank, at(me, 1 - row, column))

rules:
  value(rank):
    pips: {about: A card from 3 to 10 scores its number., is: number(rank) or 0}
    ace: {about: An ace scores 1., when: rank == A, is: 1}
    two: {about: A 2 scores minus 2., when: rank == 2, is: -2}
    court: {about: A jack or a queen scores 10., when: "rank in [J, Q]", is: 10}
    king: {about: A king scores nothing., when: rank == K, is: 0}

procedures:
  prepare:
    - say: Hole {deals + 1}
  replace(card, place):
    - let old = place.top
    - move card to place face up
    - move old to pile
  score_deal:
    - for: p in players for place in p.grid
      do: turn place face up
    - for: p in players
      do:
        - say: "{p} scores {showing(p)}"
        - add showing(p) to p.points

phases:
  new_deal:
    exits:
      dealt: {goto: opening}
  opening:
    about: Turn up any two of your cards.
    first: left_of(dealer)
    actions:
      flip:
        about: Turn up one of your face-down cards.
        choose: {row: 0..1, column: 0..2}
        require:
          face_down:
            about: That card is face up already.
            is: at(me, row, column).face_down
        say: "{me} turns up {at(me, row, column)}"
        advice: 1 if at(me, 1 - row, column).face_down else 0
        do:
          - turn at(me, row, column) face up
          - if: cards_down(me) > 4
            then: keep turn
    exits:
      ready: {when: turns == size(players), goto: play}
  play:
    about: Draw from the stock or take the top discard, and swap it for one of your cards.
    actions:
      draw:
        about: Draw the top card of the stock, and look at it.
        when: turn_over
        refusal: You have drawn already.
        advice: 3
        do:
          - deal 1 from stock to me.hand
          - keep turn
      take:
        about: Put the top discard in the place of one of your cards.
        when: turn_over
        refusal: You have drawn from the stock, so you may not take the discard.
        choose: {row: 0..1, column: 0..2}
        say: "{me} swaps {at(me, row, column)} for the discarded {pile.top}"
        advice: saving(pile.top.rank, row, column)
        do: run replace(pile.top, me.grid[row][column])
      swap:
        about: Put the card that you drew in the place of one of your cards.
        when: me.hand
        refusal: Draw a card first.
        choose:
          row: {from: 0..1, seen_by: all}
          column: {from: 0..2, seen_by: all}
        say: "{me} swaps {at(me, row, column)} for {me.hand.top}"
        advice: 2 * saving(me.hand.top.rank, row, column)
        do: run replace(me.hand.top, me.grid[row][column])
      discard:
        about: Throw away the card that you drew.
        when: me.hand
        refusal: Draw a card first.
        say: "{me} discards {me.hand.top}"
        advice: 1
        do:
          - move me.hand to pile
          - if: flip_after_discard
            then:
              - set must_flip to true
              - keep turn
      flip:
        about: Turn up one of your face-down cards.
        when: must_flip
        refusal: You turn up a card only after discarding the one that you drew.
        choose: {row: 0..1, column: 0..2}
        require:
          face_down:
            about: That card is face up already.
            is: at(me, row, column).face_down
        say: "{me} turns up {at(me, row, column)}"
        advice: counts(at(me, 1 - row, column), 5)
        do:
          - turn at(me, row, column) face up
          - set must_flip to false
    exits:
      holed: {when: hole_over, goto: scoring}

ending:
  winner: lowest
  score_name: strokes

labels:
  showing:
    per: player
    about: What the face-up cards score.
    when: cards_down(player) < 6
    text: showing {showing(player)}
  hole: {when: not single_deal and deals < holes, text: "hole {deals + 1} of {holes}"}

invariants:
  one_card_a_place: all(size(place) == 1 for p in players for place in p.grid)
  one_card_drawn: sum(size(p.hand) for p in players) <= 1

rulebook:
  aim:
    low: Score as little as you can, by swapping your six cards for low ones and for pairs.
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal six cards each, face down in two rows of three. Nobody
        looks at them. Turn up one card to start the discards; the rest are the stock.
      covers: [deal, prepare]
    opening:
      text: From the dealer's left, each player turns up any two of their cards.
      covers: opening
  turn:
    take:
      text: "Play goes to the left. On your turn, do one of these:"
      list:
        - Take the top discard, and swap it for one of your six cards.
        - Draw from the stock and look. Swap that card for one of your six, or discard it.
      covers: [play.draw, play.take, play.swap, play.discard]
    swap:
      text: >
        The new card goes in face up, and the old one goes on the discards. You may swap a
        face-down card, but not look at it first. If the stock runs out, shuffle all but the top
        discard to make a new one.
      covers: replace
    flip:
      when: flip_after_discard
      text: If you discard the card that you drew, turn up one of your face-down cards.
      covers: play.flip
    sudden:
      when: not last_turns
      text: The hole ends as soon as one player's six cards are all face up.
      covers: play.holed
    last_turns:
      when: last_turns
      text: Once one player's six cards are all face up, each of the others has one more turn.
      covers: play.holed
  scoring:
    cards:
      text: Everyone turns up the rest of their cards, and adds up all six.
      quote: value
      covers: [score_deal, scoring]
    pairs:
      text: Two cards of one rank in the same column score nothing, even two 2s.
      covers: column_score
  end:
    holes:
      when: not single_deal
      text: Each deal is a hole. After hole {holes} the lowest total wins, and ties share the win.
      covers: [ending, match_over]
    one_hole:
      when: single_deal
      text: The lowest score wins, and ties share the win.
      covers: [ending, match_over]
  reference:
    turn:
      text: Take the discard or draw, and swap it in face up. A drawn card may be discarded.
      covers: [play.draw, play.take, play.swap, play.discard]
    values:
      text: "2: minus 2. K: 0. A: 1. 3 to 10: as marked. J, Q: 10. A pair in a column: 0."
      covers: [value, column_score]

examples:
  each player turns up two cards before anyone draws:
    players: 2
    play: [flip 0 0, flip 1 2, flip 0 1, flip 0 2]
    expect: all(cards_down(p) == 4 for p in players) and me == players[0]
  the discard goes in face up, and the old card takes its place:
    players: 2
    given: &hole
      phase: play
      zones:
        grid.0.0.0: [9C]
        grid.0.1.0: [9D]
        grid.0.0.1: [2C]
        grid.0.1.1: [KC]
        grid.0.0.2: [AC]
        grid.0.1.2: [QC]
        grid.1.0.0: [2D]
        grid.1.1.0: [2H]
        grid.1.0.1: [JD]
        grid.1.1.1: [QD]
        grid.1.0.2: [3D]
        grid.1.1.2: [10D]
        pile: [4S]
        stock: [5S, 6S]
      rest: stock
      face_up: [9C, 9D, 2C, KC, AC, 2D, JD]
    refused: {discard: when, flip 1 2: when}
    play: [take 0 1]
    expect: pile.top == 2C and at(players[0], 0, 1).face_up and me == players[1]
  the sixth card ends the hole, and pairs in a column cancel:
    players: 2
    options: {single_deal: true}
    given: *hole
    play: [draw, swap 1 2]
    scores: [5, 33]
    winners: [0]
  discarding the drawn card turns up one of your own:
    players: 2
    given: *hole
    play: [draw, discard]
    then_moves_are: [flip 1 2]
  or else only passes the turn:
    players: 2
    options: {flip_after_discard: false}
    given: *hole
    play: [draw, discard]
    expect: me == players[1] and cards_down(players[0]) == 1
  the others may have a last turn:
    players: 2
    options: {single_deal: true, last_turns: true}
    given: *hole
    play: [take 1 2, take 0 1]
    scores: [3, 13]
