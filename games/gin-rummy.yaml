rulekit: 1
extends: [standard-pack, match]
name: Gin Rummy
about: >
  Draw and discard until nearly all of your ten cards make sets and runs, then knock. The cards left
  over are deadwood, and the lower count scores the difference. First to 100 wins. Aces are low, gin
  and an undercut earn 25 more, a tie is an undercut, and the last two cards of the stock are never
  drawn. The deal alternates, and there is no bonus for the game or for boxes.
players: 2

options:
  target: {default: 100, min: 1, max: 500, about: The total that wins the match.}
  knock_limit: {default: 10, min: 0, max: 10, about: The most deadwood that a knocker may have.}
  gin_bonus: {default: 25, min: 0, max: 50, about: For knocking with no deadwood.}
  undercut_bonus: {default: 25, min: 0, max: 50, about: For having no more deadwood than the knocker.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  stock: {seen_by: nobody}
  discards: {seen_by: all, layout: stack}
  hand: {per: player, seen_by: owner, sorted: true}
  meld: {per: [player, 3], seen_by: all, sorted: true, layout: fan}
  deadwood: {per: player, seen_by: all, sorted: true, layout: fan}

deal:
  from: stock
  each_player: {hand: 10}
  table: {discards: 1}

vars:
  taken: {type: card, layout: aside, about: The card just taken from the discards.}
  knocker: {type: player}

define:
  value(card): min(10, order(card.rank) + 1)
  total(cards): sum(value(c) for c in cards)
  of_rank(cards, rank): list(c for c in cards if c.rank == rank)
  of_suit(cards, suit): list(c for c in cards if c.suit == suit)
  span(cards): order(max(cards).rank) - order(min(cards).rank) + 1
  is_set(cards): all(c.rank == cards[0].rank for c in cards)
  is_run(cards): all(c.suit == cards[0].suit for c in cards) and span(cards) == size(cards)
  is_meld(cards): is_set(cards) or is_run(cards)
  meld_sizes: 3..10
  count(cards):
    about: The least deadwood that these cards can leave.
    is: >
      total(cards - best_groups(
      (set for r in ranks for set in subsets(of_rank(cards, r), 3..4) by total(set)),
      (run for s in suits for run in subsets(of_suit(cards, s), meld_sizes) if is_run(run) by total(run))))
  takers(card): list(m for m in knocker.meld if m and is_meld(m + [card]))
  defender: left_of(knocker)
  lead: total(defender.deadwood) - total(knocker.deadwood)
  undercut: lead <= 0
  at_the_wall: size(stock) <= 2
  match_over: any(p.points >= target for p in players)
  # For advice.
  helps(card): count(me.hand + [card]) < count(me.hand) + value(card)
  neighbours(card): size(c for c in me.hand if is_meld([c, card]))

procedures:
  prepare: set knocker to none
  draw_from(zone):
    - deal 1 from zone to me.hand
    - keep turn
    - goto discarding
  take_upcard:
    - set taken to discards.top
    - run draw_from(discards)
  award(player, amount):
    - say: "{player} scores {amount}"
    - add amount to player.points
  score_deal:
    - if: not knocker
      then:
        - say: Nobody has knocked, so nobody scores
    - if: knocker and not knocker.deadwood
      then:
        - say: "{knocker} has gin, for a bonus of {gin_bonus}"
        - run award(knocker, lead + gin_bonus)
    - if: knocker and knocker.deadwood
      then:
        - say: "{knocker} knocked with {knocker.deadwood}, which counts {total(knocker.deadwood)}"
        - if: undercut
          then:
            - say: "{defender} undercuts {knocker}, for a bonus of {undercut_bonus}"
            - run award(defender, undercut_bonus - lead)
          else: run award(knocker, lead)

phases:
  new_deal:
    exits:
      dealt: {goto: offering}

  offering:
    about: Each in turn may take the first upcard. If neither does, the first player draws.
    first: left_of(dealer)
    actions:
      take:
        about: Take the upcard.
        refusal: Both players have refused the upcard.
        when: turns < 2
        advice: 1 if helps(discards.top) else -1
        do: run take_upcard
      pass: {about: Refuse the upcard., when: turns < 2, say: "{me} passes"}
      draw:
        about: Draw the top card of the stock.
        refusal: First take or refuse the upcard.
        when: turns == 2
        do: run draw_from(stock)

  drawing:
    about: Take the top card of the stock or of the discards.
    actions:
      draw: {about: Draw the top card of the stock., do: run draw_from(stock)}
      take:
        about: Take the top discard.
        advice: 1 if helps(discards.top) else -1
        do: run take_upcard

  discarding:
    about: Discard a card, and knock if you can and wish to.
    actions:
      discard:
        about: End your turn by putting a card on the discards.
        refusal: You took that card to knock, so you must knock.
        when: not (at_the_wall and taken)
        choose: {card: me.hand}
        require: &new_card
          not_straight_back:
            about: The card just taken from the discards may not go straight back.
            is: card != taken
        advice: -count(me.hand - [card]) - 2 * neighbours(card)
        do:
          - move card to discards
          - set taken to none
          - if: at_the_wall
            then: goto wall
            else: goto drawing
      knock:
        about: If little enough deadwood would be left, discard and end the play. Then meld.
        refusal: To knock, you may keep at most {knock_limit} deadwood.
        when: count(me.hand) - max(value(c) for c in me.hand) <= knock_limit
        choose: {card: me.hand}
        require:
          <<: *new_card
          low_enough:
            about: To knock, the deadwood in the rest of your hand must be within the limit.
            refusal: That leaves {count(me.hand - [card])} deadwood, and the limit is {knock_limit}.
            is: count(me.hand - [card]) <= knock_limit
        say: "{me} knocks, discarding {card}"
        advice: 20 - count(me.hand - [card])
        do:
          - move card to discards
          - set taken to none
          - set knocker to me
          - keep turn
          - goto melding

  wall:
    about: The last two cards stay in the stock. You may take the last discard only to knock.
    actions:
      take:
        about: Take the top discard, and then knock.
        refusal: You may take that card only if you could then knock.
        when: any(count(me.hand - [c] + [discards.top]) <= knock_limit for c in me.hand)
        advice: 1
        do: run take_upcard
      pass: {about: End the deal with no score., say: "{me} passes", do: goto scoring}

  melding:
    about: Lay down your sets and runs. The cards that you keep are your deadwood.
    actions:
      meld:
        about: Lay down a set or a run.
        choose:
          cards: {some: meld_sizes, from: me.hand}
        require:
          set_or_run:
            about: A meld is three or more cards of one rank, or in a row in one suit.
            is: is_meld(cards)
          low_enough:
            about: The knocker's melds must keep the deadwood within the limit.
            refusal: That leaves {count(me.hand - cards)} deadwood, and the limit is {knock_limit}.
            is: me != knocker or count(me.hand - cards) <= knock_limit
        say: "{me} melds {cards}"
        advice: 100 - count(me.hand - cards)
        do:
          - move cards to first(m for m in me.meld if not m)
          - keep turn
      finish:
        about: Show the rest of your hand as deadwood.
        refusal: Meld until you have at most {knock_limit} deadwood.
        when: me != knocker or total(me.hand) <= knock_limit
        say: "{me} shows {me.hand} as deadwood, which counts {total(me.hand)}"
        do:
          - move me.hand to me.deadwood
          - if: me == defender
            then: goto scoring
    exits:
      not_gin: {when: me == knocker and me.deadwood, goto: laying_off}

  laying_off:
    about: Add what cards you can to the knocker's melds. Nothing may be laid off against gin.
    actions:
      lay_off:
        about: Add a card to one of the knocker's melds. If it fits both a set and a run, it joins the run.
        choose: {card: me.hand}
        require:
          fits:
            about: A card is laid off on a meld of the knocker's that it fits.
            refusal: That card fits none of the knocker's melds.
            is: takers(card)
        say: "{me} lays off {card}"
        advice: 1 if count(me.hand - [card]) <= count(me.hand) else -1
        do:
          - move card to max(m for m in takers(card) by is_run(m))
          - keep turn
      go_on:
        about: Lay off no more, and go on to your own melds.
        say: "{me} has no more to lay off"
        do:
          - keep turn
          - goto melding

labels:
  deadwood:
    about: The least that the cards in your hand can count, with the rest in sets and runs.
    per: player
    when: player == me and me.hand
    text: deadwood {count(me.hand)}

invariants:
  melds_are_sets_or_runs: all(not m or (size(m) >= 3 and is_meld(m)) for p in players for m in p.meld)
  the_wall_stands: size(stock) >= 2
  knocks_are_within_the_limit: not knocker or total(knocker.deadwood) <= knock_limit

rulebook:
  aim:
    melds:
      text: >
        Arrange your hand in melds, and knock when the cards left over, your deadwood, count for
        little.
      covers: discarding.knock
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal ten cards each. Turn up one to start the discards. The
        rest lie face down as the stock.
      covers: [deal, prepare]
    melds:
      text: >
        A meld is a set of three or four cards of one rank, or a run of three or more in a row in
        one suit. A card may be in only one meld. The ranks run {ranks}, so an ace is always low.
      covers: [is_meld, meld_sizes, count]
    values:
      text: As deadwood an ace counts 1, a jack, queen or king 10, and any other card its number.
      covers: value
  turn:
    first:
      text: >
        On the first turn, the player who did not deal may take the face-up card. If they refuse it,
        the dealer may. If both refuse, the first must draw from the stock. Whoever got a card
        finishes the turn as usual.
      covers: offering
    draw:
      text: >
        Take the top card of the stock or of the discards. Then discard one card face up, but not a
        card that you have just taken from the discards.
      covers: [drawing, discarding.discard]
    wall:
      text: >
        The last two cards of the stock are never drawn. When only they are left, the player who
        drew last may still knock or discard. After that discard, the other player may take it only
        in order to knock. If they do not, the deal ends and nobody scores.
      covers: [wall, at_the_wall]
  knocking:
    knock:
      text: >
        As you discard, you may knock if the deadwood in your other ten cards counts {knock_limit}
        or less. That ends the play. Lay down your melds, so that your deadwood is within that
        limit, and show the rest. A knock with no deadwood is gin.
      covers: [discarding.knock, melding]
    lay_off:
      text: >
        Unless it is gin, your opponent may then lay off cards, one at a time, that extend your
        melds. A card that fits both a set and a run joins the run. Last, they lay down their own
        melds, and the rest is their deadwood.
      covers: laying_off
  scoring:
    points:
      text: >
        Compare the two counts of deadwood:
      list:
        - If the knocker has less, the knocker scores the difference.
        - >
          With gin, the knocker scores all of the opponent's deadwood, and {gin_bonus} more. Gin
          cannot be undercut.
        - >
          Otherwise, if the opponent has the same or less, that is an undercut. The opponent scores
          the difference, and {undercut_bonus} more.
      covers: [scoring, score_deal]
    difference:
      example: the knocker scores the difference, after lay-offs
  end:
    target:
      when: not single_deal
      text: The match ends when a total is {target} or more. There is no further bonus.
      covers: match_over
    winner:
      text: The higher total wins.
      covers: ending
  reference:
    turn:
      text: Draw one, discard one. Knock with deadwood of {knock_limit} or less.
      covers: [drawing, discarding]
    values:
      text: An ace counts 1, a court card 10.
      covers: value
    points:
      text: >
        A knock scores the difference. Gin: {gin_bonus} more. Undercut: {undercut_bonus} more, to
        the opponent.
      covers: score_deal

examples:
  if both refuse the upcard the first player draws:
    moves_are: [take, pass]
    play: [pass, pass]
    then_moves_are: [draw]
    expect: ["me == players[0]"]
  the card just taken may not go straight back:
    given:
      phase: drawing
      zones: {discards: [KD], hand.0: [QC, JH], hand.1: [KC]}
      rest: stock
    play: [take]
    then_moves_are: [discard JH, discard QC]
  a card counts in only one meld:
    given:
      phase: discarding
      zones: {hand.0: [6S, 7S, 8S, 6C, 7C, 8C, 8D, JH, QH, KH, KD], hand.1: [KC]}
      rest: stock
    refused: {knock 8S: low_enough}
    play: [knock KD, meld JH QH KH, meld 6S 7S 8S, meld 6C 7C 8C]
    then_moves_are: [finish]
  the knocker must meld so as to stay within the limit:
    given:
      phase: melding
      vars: {knocker: 0}
      zones: {hand.0: [6S, 7S, 8S, 6C, 7C, 8C, 8D], hand.1: [KC]}
      rest: stock
    refused: {meld 8C 8D 8S: low_enough, meld 6S 7S 8D: set_or_run}
  an ace does not follow a king:
    given:
      phase: discarding
      zones: {hand.0: [QH, KH, AH, 5C], hand.1: [KC]}
      rest: stock
    moves_are: [discard AH, discard 5C, discard QH, discard KH]
  the knocker scores the difference, after lay-offs:
    options: {single_deal: true}
    given:
      phase: discarding
      zones:
        hand.0: &knocking [4H, 5H, 6H, 7C, 7D, 7S, JS, QS, KS, 5C, KD]
        hand.1: [7H, 8H, 9H, 2C, 2D, 2S, 3D, 4S, 9C, QD]
      rest: stock
    play:
      [knock KD, meld 4H 5H 6H, meld 7C 7D 7S, meld JS QS KS, finish,
       lay_off 7H, lay_off 8H, lay_off 9H, go_on, meld 2C 2D 2S, finish]
    scores: [21, 0]
  a tie is an undercut:
    options: {single_deal: true}
    given:
      phase: discarding
      zones: {hand.0: *knocking, hand.1: [10S, 2D, 3D]}
      rest: stock
    play: [knock KD, meld 4H 5H 6H, meld 7C 7D 7S, meld JS QS KS, finish, lay_off 10S, go_on, finish]
    scores: [0, 25]
  nothing is laid off against gin:
    options: {single_deal: true}
    given:
      phase: discarding
      zones: {hand.0: [4H, 5H, 6H, KD], hand.1: [7H, 2D, 9C, 9D, 9S]}
      rest: stock
    play: [knock KD, meld 4H 5H 6H, finish, meld 9C 9D 9S, finish]
    scores: [34, 0]
  at the wall the last discard may be taken only to knock:
    given: &last_draw
      phase: drawing
      zones: {stock: [2C, 3C, KH], hand.0: [9C, 9D], hand.1: [JH, QH, 8S]}
      rest: discards
    play: [draw, discard KH, take]
    then_moves_are: [knock 8S]
  if nobody knocks by the wall nobody scores:
    options: {single_deal: true}
    given: *last_draw
    play: [draw, discard 9C, pass]
    finished: true
    scores: [0, 0]
