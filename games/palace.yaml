rulekit: 1
extends: [shiesta, burner-leads, four-burns, last-one-loses]
name: Palace
about: >
  Also known as Shithead. Shed your hand, your face-up row and your face-down row; the last to hold
  cards loses. Of the many house rules this keeps only the common core: a 2 goes on anything, a 10
  or four of a kind burns the pile, and whoever holds the lowest card starts, with any card. A
  player who takes the pile adds no face-up card to it.
players: {min: 2, max: 5, default: 3}

options:
  first_seat: remove
  equal_ranks: remove
  free_leads: remove
  voluntary_pickup: {default: true}

require:
  youngest_is_seated: remove

define:
  hand_size: 3
  youngest: remove
  leads: remove
  normal(rank): rank not in [2, 10]
  worth(rank): order(rank) if normal(rank) else 13
  lowest_held(player): min(worth(c.rank) for c in player.hand)

rules:
  playable(rank):
    higher:
      about: A card must be at least as high as the top card.
      refusal: A card must be at least as high as the {counted_rank(top)}.
      is: rank >= counted_rank(top)
    on_anything:
      about: A 2 or a 10 goes on any card.
      when: not normal(rank)
    lead:
      about: Any card may start a pile.
      is: true
    under_seven: remove
    seven: remove
    opening: remove

effects:
  three: remove
  seven: remove
  four_of_a_kind:
    about: Four of a kind on top burn the pile.
    when: four_alike and counted_rank(pile.top) != 10

phases:
  exchange:
    about: Each player may improve their face-up row.
    first: players[0]
  play:
    about: Each player in turn answers the top card or takes the pile.
    first: min(p for p in players by lowest_held(p))
    actions:
      pick_up:
        about: Take the pile when you cannot play, or would rather not.
        refusal: There is no pile to take.

rulebook:
  setup:
    first: >
      After the swaps, the player with the lowest card in hand starts, with any card. For this, 2s
      and 10s are the highest cards, and a tie goes to the earlier seat. Play runs clockwise.
  turn:
    equal: remove
    lead: remove
    free_lead: remove
    opening: remove
    answering:
      example: an equal rank will do, and 3s and 7s are plain cards
  special:
    three: remove
    reversing: remove
  reference:
    play: remove
    play_equal:
      when: true
      covers: [play.play, playable.higher]
    two:
      covers: playable.on_anything
    three: remove
    seven: remove
    ten:
      covers: [playable.on_anything, effects.ten]

examples:
  an equal rank will do, and 3s and 7s are plain cards:
    given:
      <<: &midgame {phase: play, rest: burned}
      zones: {pile: [7H], hand.0: [3C, 7C, 9C], hand.1: [4C, KC], hand.2: [KD]}
    moves_are: [play 7 1, play 9 1, pick_up]
    refused: {play 3 1: higher}
    play: [play 7 1]
    then_moves_are: [play K 1, pick_up]
  four 3s burn the pile, and the burner leads:
    given:
      <<: *midgame
      zones: {pile: [3D, 3H, 3S], hand.0: [2C, 3C], hand.1: [KC], hand.2: [KD]}
    play: [play 3 1]
    then_moves_are: [play 2 1]
  the lowest card that is not a 2 starts:
    given:
      phase: exchange
      zones: {hand.0: [2C, 9C], hand.1: [5C], hand.2: [4D]}
      rest: burned
    play: [ready, ready, ready]
    expect: me == players[2]
  the last to hold cards loses:
    given:
      <<: *midgame
      zones: {hand.0: [4C], hand.1: [5C], hand.2: [6C]}
    play: [play 4 1, play 5 1]
    winners: [0, 1]

clashes:
  a 10 is followed by a lead: Any card may start a pile.
  a 3 is not a burn: &plain A 3 is a plain card.
  four 3s act only as 3s: *plain
  a 3 strikes the next player who is still in: *plain
