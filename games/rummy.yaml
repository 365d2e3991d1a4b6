rulekit: 1
extends: [standard-pack, match]
name: Rummy
about: >
  Draw, lay down sets and runs, and discard, until your hand is gone. The player who goes out scores
  the cards left in the other hands, doubled if it was done in a single turn. This is basic rummy:
  aces are low, any number of melds may be made in a turn, and no last discard is needed. The
  discards are reshuffled once; when the stock runs out again, nobody scores.
players: {min: 2, max: 6, default: 2}

options:
  target: {default: 100, min: 1, max: 500, about: The total that ends the match.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  stock: {seen_by: nobody}
  discards: {seen_by: all, layout: stack}
  meld: {per: 17, seen_by: all, sorted: true, layout: fan, about: Anyone may add to a meld.}
  hand: {per: player, seen_by: owner, sorted: true}

deal:
  from: stock
  each_player: {hand: hand_size}
  table: {discards: 1}

vars:
  taken: {type: card, layout: aside, about: The card just taken from the discards.}
  melded: {per: player, start: false, layout: aside, about: Laid cards in an earlier turn.}
  reshuffled: {start: false, layout: aside}

define:
  hand_size: 10 if size(players) == 2 else 7 if size(players) <= 4 else 6
  match_over: any(p.points >= target for p in players)
  value(card): min(10, order(card.rank) + 1)
  gap(a, b): order(b.rank) - order(a.rank)
  run_from(card): list(c for c in me.hand if c.suit == card.suit and gap(card, c) in 0..2)
  set_of(rank, suit): list(c for c in me.hand if c.rank == rank and c.suit != suit)
  partner(a, b): a != b and (a.rank == b.rank or (a.suit == b.suit and abs(gap(a, b)) == 1))
  partners(card): size(c for c in me.hand if partner(c, card))

rules:
  extends(card, cards):
    run:
      about: A run grows at either end, in its own suit.
      is: card.suit == cards[0].suit and 1 in [gap(card, cards[0]), gap(cards[-1], card)]
    set:
      about: A set takes only its own rank.
      when: cards[0].rank == cards[1].rank
      is: card.rank == cards[0].rank

procedures:
  prepare:
    - set reshuffled to false
    - for: p in players
      do: set p.melded to false
    - give turn to left_of(dealer)
  lay(cards, zone):
    - move cards to zone
    - keep turn
  score_deal:
    - if: me.hand
      then:
        - say: The stock has run out again, so nobody scores
      else:
        - say: "{me} goes out"
        - for: p in players if p.hand
          do:
            - say: "{p} is left with {p.hand}, worth {sum(value(c) for c in p.hand)}"
            - show p.hand
        - let left = sum(value(c) for p in players for c in p.hand)
        - if: not me.melded
          then:
            - say: Going out in a single turn scores double
        - add left if me.melded else 2 * left to me.points
        - say: "{me} reaches a total of {me.points}"

phases:
  new_deal:
    exits:
      dealt: {goto: drawing}

  drawing:
    about: Take the top card of the stock or of the discards.
    enter: set taken to none
    actions:
      draw:
        about: Draw the top card of the stock.
        do:
          - deal 1 from stock to me.hand
          - keep turn
      take:
        about: Take the top discard.
        refusal: There is no discard to take.
        when: discards
        advice: 1 if partners(discards.top) >= 2 else -1
        do:
          - set taken to discards.top
          - deal 1 from discards to me.hand
          - keep turn
    exits:
      drawn: {goto: melding}

  melding:
    about: Meld three cards at a time and add to melds, as you wish. Then discard.
    actions:
      meld_run:
        about: Lay down three cards in a row in one suit.
        choose:
          card: {from: me.hand, about: Name the lowest card of the run.}
        require:
          three: {about: A run is three cards in a row in one suit., is: size(run_from(card)) == 3}
        say: "{me} melds {run_from(card)}"
        advice: 30
        do: run lay(run_from(card), first(m for m in meld if not m))
      meld_set:
        about: Lay down three cards of one rank.
        choose:
          rank: list(c.rank for c in me.hand)
          without: {from: suits, about: Name the suit that the set leaves out.}
        require:
          three:
            about: A set is three cards of one rank.
            is: size(set_of(rank, without)) == 3
        say: "{me} melds {set_of(rank, without)}"
        advice: 30
        do: run lay(set_of(rank, without), first(m for m in meld if not m))
      lay_off:
        about: Add a card to anyone's meld.
        choose:
          card: me.hand
          spot: list(n for n in 0..16 if meld[n])
        require:
          fits: extends(card, meld[spot])
        advice: 20
        do: run lay(card, meld[spot])
      discard:
        about: End your turn by putting a card on the discards.
        choose:
          card: me.hand
        require:
          not_straight_back:
            about: The card just taken from the discards may not go straight back.
            is: card != taken or size(me.hand) == 1
        advice: value(card) - 12 * partners(card)
        do:
          - move card to discards
          - if: me.hand and size(me.hand) < hand_size
            then: set me.melded to true
          - if: not stock and not reshuffled
            then:
              - move drop_last(discards, 1) to stock
              - shuffle stock
              - set reshuffled to true
    exits:
      gone_out: {when: not me.hand, goto: scoring}
      blocked: {when: turns > 0 and not stock, goto: scoring}
      discarded: {when: turns > 0, goto: drawing}

ending:
  max_moves: 30000

labels:
  at_stake:
    about: What the cards in your hand would give to whoever goes out.
    per: player
    when: player == me and me.hand
    text: in hand {sum(value(c) for c in me.hand)}

invariants:
  melds_have_three: all(not m or size(m) >= 3 for m in meld)

rulebook:
  aim:
    out:
      text: >
        Be the first to get rid of your cards, by laying them down in melds. You score for what the
        others still hold.
      covers: score_deal
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal {hand_size} cards each. Turn up one to start the
        discards. The rest lie face down as the stock. The player on the dealer's left starts, and
        play runs clockwise.
      covers: [deal, prepare]
  turn:
    draw:
      text: First take the top card of the stock or of the discards.
      covers: drawing
    meld:
      text: >
        Then, if you wish, do any of these, as often as you like:
      list:
        - "Lay down a set: three cards of one rank."
        - >
          Lay down a run: three cards in a row in one suit. The ranks run {ranks}, so an ace is
          always low.
        - >
          Add a card to anyone's meld, even one that you have just made, and even if you have made
          none: the fourth card of a set, or the next card at either end of a run.
      covers: [melding.meld_run, melding.meld_set, melding.lay_off, rules.extends]
    discard:
      text: >
        End your turn by discarding one card face up. It may not be a card that you have just taken
        from the discards, unless that is your only card.
      covers: [melding.discard, melding.discarded]
    restock:
      text: >
        The first time that a turn ends with the stock empty, shuffle all the discards but the top
        one to make a new stock. The second time, the deal is over and nobody scores.
      covers: [melding.discard, melding.blocked]
    melding:
      example: sets, runs and laying off
  scoring:
    points:
      text: >
        You go out, and end the deal, as soon as your hand is empty, with or without a discard. You
        score all the cards in the other hands: an ace 1, a jack, queen or king 10, and any other
        card its number.
      covers: [melding.gone_out, scoring, score_deal, value]
    double:
      text: If you had laid down no card before that turn, you score double.
      covers: score_deal
    going_out: {example: going out scores the other hands}
  end:
    target:
      when: not single_deal
      text: The match ends when a total is {target} or more.
      covers: match_over
    winner:
      text: The highest total wins, and ties share the win.
      covers: ending
  reference:
    turn:
      text: Draw one, meld and add to melds, discard one.
      covers: [drawing, melding]
    points:
      text: >
        Going out scores the other hands: an ace 1, a court card 10. All in one turn: double.
      covers: [score_deal, value]

examples:
  sets, runs and laying off:
    given:
      phase: melding
      vars: {taken: KD}
      zones: {meld.0: [5H, 6H, 7H], hand.0: [AS, 2S, 3S, 8H, 9C, 9D, 9S, KD], hand.1: [KC]}
      rest: stock
    refused: {discard KD: not_straight_back, lay_off 9C 0: run, meld_run 2S: three}
    play: [meld_run AS, meld_set 9 hearts, lay_off 8H 0]
    then_moves_are: [discard KD]
  an ace does not follow a king:
    given:
      phase: melding
      zones: {meld.0: [JH, QH, KH], hand.0: [AH, 4C], hand.1: [KC]}
      rest: stock
    refused: {lay_off AH 0: run}
  going out scores the other hands:
    options: {single_deal: true}
    given:
      phase: melding
      vars: {melded.0: true}
      zones: {hand.0: [4C], hand.1: [AC, 7D, KC]}
      rest: stock
    play: [discard 4C]
    scores: [18, 0]
  going out in one turn scores double:
    options: {single_deal: true}
    given:
      phase: melding
      zones: {hand.0: [4C, 5C, 6C], hand.1: [AC, 7D, KC]}
      rest: stock
    play: [meld_run 4C]
    scores: [36, 0]
  the second time that the stock runs out, nobody scores:
    options: {single_deal: true}
    given:
      vars: {reshuffled: true}
      zones: {stock: [9S], hand.0: [4C], hand.1: [KC]}
      rest: discards
    play: [draw, discard 4C]
    finished: true
    scores: [0, 0]
