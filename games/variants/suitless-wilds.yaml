rulekit: 1
extends: cquence
name: Card C-Quence with suitless wilds
about: Wilds go on any pile, and are discarded to either pile.

# The usual moves still take a wild to its own suit. These take it to the other.
define:
  # A wild fits where a wild of that pile's own suit would.
  fits_as_wild_of(suit, spot): not face_with(W, suit) or fits(face_with(W, suit), spot)
rules:
  crosses(card, suit):
    wilds_only: {about: Only a wild may go on the other suit., is: card.rank == W}
    own_suit:
      about: A wild goes on its own suit by the usual move.
      refusal: That is the card's own suit, so use the usual move.
      when: card.suit == suit
      is: false

phases:
  play:
    actions:
      wild_from_hand:
        about: Play a wild from your hand on a pile of the other suit.
        say: "{me} plays {card} from the hand"
        choose:
          card: {from: me.hand, about: The card must be in your hand.}
          onto: suits
          spot: &spot {from: 0..building_piles_per_suit - 1, about: A suit's piles count from 0.}
        require:
          crosses: crosses(card, onto)
          fits: fits_as_wild_of(onto, spot)
        advice: 2 if wanted(onto) else -1
        do: run add_to(card, build[onto][spot])
      wild_from_stock:
        about: Play a wild from a stockpile on a pile of the other suit.
        say: "{me} plays {owner.stock.top} from {owner}'s stockpile"
        choose:
          owner: &owner {from: me.team.players, about: A rival's cards are not yours to play.}
          onto: suits
          spot: *spot
        require:
          has_card:
            about: A stockpile must have a card to play.
            refusal: That stockpile is empty.
            is: owner.stock
          crosses: crosses(owner.stock.top, onto)
          fits: fits_as_wild_of(onto, spot)
        advice: 4
        do: run add_to(owner.stock.top, build[onto][spot])
      wild_from_discard:
        about: Play a wild from a discard pile on a pile of the other suit.
        say: "{me} plays {owner.discard[suit].top} from {owner}'s discard pile"
        choose:
          owner: *owner
          suit: suits
          onto: suits
          spot: *spot
        require:
          has_card:
            about: A discard pile must have a card to play.
            refusal: That discard pile is empty.
            is: owner.discard[suit]
          crosses: crosses(owner.discard[suit].top, onto)
          fits: fits_as_wild_of(onto, spot)
        advice: 1 if wanted(onto) else -1
        do: run add_to(owner.discard[suit].top, build[onto][spot])
      wild_discard:
        about: End your turn by putting a wild on your discard pile of the other suit.
        say: "{me} discards {card} on {onto}"
        choose:
          card: {from: me.hand, about: The card must be in your hand.}
          onto: suits
        require:
          crosses: crosses(card, onto)
          turn_may_end: may_end_turn
          allowed: may_discard(card)
        advice: -2
        do: run discard_to(card, onto)

labels:
  build_suit: {zone: build, when: zone and zone.top.suit != suit, text: "{suit}"}
  discard_suit: {zone: discard, when: zone and zone.top.suit != suit, text: "{suit}"}

rulebook:
  turn:
    sequence: >
      A community pile takes only cards of its own suit, and wilds. It starts with a 1, and goes up
      one at a time to {cards_in_a_full_run}.
  special:
    wild:
      text: >
        A wild of either suit stands for whichever number any community pile needs next, so it may
        start a pile or complete one. When you discard a wild, it may go on either of your discard
        piles.
      covers: [fits.wild, crosses, play.wild_from_hand, play.wild_from_stock,
               play.wild_from_discard, play.wild_discard]
    no_wild:
      covers: [fits.wild, crosses, play.wild_from_hand, play.wild_from_stock,
               play.wild_from_discard, play.wild_discard]
    crossing: {example: a wild discarded on the other suit is still wild for both}
  reference:
    wild: A wild is any number of either suit, and is discarded to either pile.

examples:
  a wild of hearts goes on spades, from the hand and the stockpile:
    players: 2
    given:
      zones: {hand.0: [1H, 3S, WH], stock.0: [5H, WH], stock.1: [5H]}
      rest: draw
    refused: {wild_from_hand 1H spades 0: wilds_only, wild_from_hand WH hearts 0: own_suit}
    play: [wild_from_hand WH spades 0, wild_from_stock 0 spades 0, from_hand 3S 0]
    expect:
      - size(build[spades][0]) == 3 and me == players[0]
  a wild discarded on the other suit is still wild for both:
    players: 2
    given:
      zones: {hand.0: [WH], stock.0: [5H], hand.1: [4S]}
      rest: stock.1
    play: [wild_discard WH spades, discard 4S]
    then_moves_are:
      - from_discard 0 spades 0
      - from_discard 0 spades 1
      - wild_from_discard 0 spades spades 0
      - wild_from_discard 0 spades spades 1
      - pass

clashes:
  neither a wild nor a 1 without an empty pile is forced:
    with: forced-ones
    about: A wild is never forced, on either suit. A playable 1 stops its discard to either pile.
  a wild stays while there is another card:
    with: no-wild-discards
    about: A wild may be played on either suit, and the limit holds for both discard piles.
