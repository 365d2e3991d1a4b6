rulekit: 1
extends: crazy-eights
about: Crazy Eights as OpenSpiel plays it, mistakes included. docs/openspiel.md explains each.

vars:
  debt_empties_stock: {start: false}

define:
  blocked: passes == size(players) + 1

rules:
  value(card):
    ace: {about: An ace counts 10., is: 10}
    card_number:
      about: A number card counts two more than its place in the pack.
      when: card.rank < J and card.rank != 8
      is: 4 * order(card.rank) + order(card.suit) + 2

effects:
  starter_queen:
    after: prepare
    when: queens_skip and pile.top.rank == Q
    do: give turn to left_of(dealer, 2)
  starter_ace:
    after: prepare
    when: aces_reverse and pile.top.rank == A
    do:
      - reverse
      - give turn to left_of(dealer, -1)
  starter_two:
    after: prepare
    when: twos_draw and pile.top.rank == 2
    do: set owed to 2
  early_reshuffle:
    about: The discards are shuffled as soon as the stock is empty, not when a card is needed.
    after: [play, draw]
    when: not stock and spare_cards
    do:
      - move spare_cards to stock
      - shuffle stock
  debt_counts_as_pass:
    about: Drawing a debt that takes exactly the last card counts as a pass.
    after: draw
    when: debt_empties_stock
    do: set passes to 1

phases:
  play:
    turn_start:
      - set drawn to 0
      - set debt_empties_stock to owed > 0 and owed == size(stock + spare_cards)
