rulekit: 1
extends: standard-pack
name: Spite and Malice
about: >
  Empty your pay-off pile onto centre stacks that run from ace to queen. Kings are wild and suits do
  not matter. This is the version with one shared stock, three centre stacks and four side stacks
  that take any card. If play is blocked, the smallest pay-off pile wins.
players: {min: 2, max: 4, default: 2}

options:
  payoff_size: {default: 20, min: 1, max: 26, about: Cards in each pay-off pile.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
deck:
  packs: {copies: size(players)}

zones:
  stock: {seen_by: nobody, restock: completed}
  completed: {seen_by: all, layout: aside, about: Finished stacks. They become the next stock.}
  centre: {per: 3, seen_by: all}
  payoff: {per: player, seen_by: nobody, top_seen_by: all, about: Empty this to win.}
  hand: {per: player, seen_by: owner, sorted: true}
  side: {per: [player, 4], seen_by: all, about: Your discards. The top ones can be played.}

deal:
  from: stock
  each_player: {payoff: payoff_size, hand: 5}

vars:
  passes: {start: 0, min: 0, max: 4, layout: aside, about: Passes since a card last moved.}

define:
  # A stack that has not yet passed my pay-off card is worth building towards it.
  helps(spot): 3 if size(centre[spot]) < order(me.payoff.top.rank) else 1

rules:
  fits(card, spot):
    in_sequence:
      about: A centre stack runs from ace to queen, one rank at a time.
      refusal: This stack needs the {ranks[size(centre[spot])]} next.
      is: order(card.rank) == size(centre[spot])
    wild:
      about: A king stands for any card.
      when: card.rank == K
      is: true

procedures:
  build(card, spot):
    - move card to centre[spot]
    - if: size(centre[spot]) == 12
      then: move centre[spot] to completed
    - if: not me.hand
      then: fill me.hand to 5 from stock
    - set passes to 0
    - keep turn

phases:
  play:
    about: The highest pay-off card starts. Build all you like, then discard to end your turn.
    first: max(p for p in players by p.payoff.top.rank)
    turn_start: fill me.hand to 5 from stock
    actions:
      from_payoff:
        about: Play the top card of your pay-off pile to the centre.
        choose: {spot: 0..2}
        require:
          fits: fits(me.payoff.top, spot)
        say: "{me} plays {me.payoff.top} from the pay-off pile"
        advice: 10
        do: run build(me.payoff.top, spot)
      from_hand:
        about: Play a card from your hand to the centre.
        choose:
          card: me.hand
          spot: 0..2
        require:
          fits: fits(card, spot)
        say: "{me} plays {card} from the hand"
        advice: helps(spot) + (-1 if card.rank == K else 2)
        do: run build(card, spot)
      from_side:
        about: Play the top card of one of your side stacks to the centre.
        choose: {stack: 0..3, spot: 0..2}
        require:
          has_card: {about: A stack needs a card., refusal: That stack is empty., is: "me.side[stack]"}
          fits: fits(me.side[stack].top, spot)
        say: "{me} plays {me.side[stack].top} from a side stack"
        advice: helps(spot) + 1
        do: run build(me.side[stack].top, spot)
      discard:
        about: End your turn by putting a card from your hand on one of your side stacks.
        choose:
          card: me.hand
          stack: 0..3
        advice: 0 if me.side[stack].top.rank == card.rank else -1 - size(me.side[stack])
        do:
          - move card to me.side[stack]
          - set passes to 0
      pass:
        about: Pass only when you have no card to discard.
        when: not me.hand
        say: "{me} passes"
        do: add 1 to passes

ending:
  when: any(not p.payoff for p in players) or passes == size(players)
  score: size(player.payoff)
  score_name: cards left
  winner: lowest

labels:
  wild: {zone: centre, when: zone.top.rank == K, text: "as {ranks[size(zone) - 1]}"}

invariants:
  stacks_are_in_order: >
    all(stack[n].rank in [ranks[n], K] for stack in centre for n in 0..size(stack) - 1)

rulebook:
  aim:
    out:
      text: Be the first to play all of your pay-off pile onto the centre stacks.
      covers: ending.when
  setup:
    deal:
      text: >
        Shuffle. Deal each player a face-down pay-off pile of {payoff_size}, with its top card
        turned up, and a hand of five. The rest lie face down as the stock. Suits do not matter.
      covers: deal
    stacks:
      text: >
        Leave room for three centre stacks, which all share, and for four face-up side stacks of
        your own.
      covers: [zones.centre, zones.side]
    first:
      text: >
        The player with the highest pay-off card starts, with ace low and king high; a tie goes to
        the earlier seat. Play runs clockwise.
      covers: [play.first, ranks]
  turn:
    draw:
      text: First draw until you hold five cards.
      covers: play.turn_start
    play:
      text: >
        Then play as many cards as you like onto the centre stacks, one at a time: from your hand,
        from the top of your pay-off pile, whose next card is turned up at once, or from the top of
        one of your side stacks. If your hand is empty after a play, draw five at once and go on.
      covers: [play.from_payoff, play.from_hand, play.from_side, build]
    sequence:
      text: >
        A centre stack starts with an ace and goes up one rank at a time to the queen. It is then
        complete: put it aside, and its place is empty again.
      covers: [fits.in_sequence, build]
    discard:
      text: End your turn by putting any card from your hand on any of your side stacks.
      covers: play.discard
    restock:
      text: >
        When the stock runs out, shuffle the completed stacks to make a new one. If there are none,
        play on with fewer cards. A player with no hand, and nobody else, ends the turn by passing.
      covers: [zones.stock, play.pass]
  special:
    king:
      text: >
        A king is wild. It stands for whichever card a centre stack needs next, even the ace or the
        queen.
      covers: fits.wild
    wild:
      example: a king stands for the next card, and the turn goes on
  end:
    winner:
      text: >
        The game ends as soon as a pay-off pile is empty, or when everyone has passed in a row with
        no card played in between. Your score is the number of cards left in your pay-off pile. The
        lowest wins, and ties share the win.
      covers: ending
  reference:
    turn:
      text: Draw up to five, play to the centre, then discard to a side stack.
      covers: play
    stacks:
      text: Centre stacks run from ace to queen. Kings are wild.
      covers: fits

examples:
  a king stands for the next card, and the turn goes on:
    given:
      zones: {centre.0: [AC], hand.0: [3C, 9D, KH], payoff.0: [QC], payoff.1: [QD]}
      rest: stock
    refused: {from_hand 3C 0: in_sequence}
    play: [from_hand KH 0, from_hand 3C 0]
    expect: size(centre[0]) == 3 and me == players[0]
  a queen completes a stack, and the last pay-off card wins:
    given:
      zones:
        centre.1: [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC]
        hand.0: [9D]
        payoff.0: [QC]
        payoff.1: [QD]
      rest: stock
    play: [from_payoff 1]
    expect: size(completed) == 12
    winners: [0]
