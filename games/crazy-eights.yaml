rulekit: 1
extends: [standard-pack, match]
name: Crazy Eights
about: >
  Match the suit or the rank, or play an eight and call a suit. Cards left in your hand count
  against you, and the lowest total wins. In this tradition you may draw even when you could play,
  and the starter card is never an eight and has no effect.
players: {min: 2, max: 7, default: 4}

options:
  target: {default: 100, min: 1, max: 1000, about: The total that ends the match.}
  draw_limit: {default: 3, min: 1, max: 104, about: Cards you may draw in a turn before passing.}
  queens_skip: {default: false, about: A queen makes the next player miss a turn.}
  aces_reverse: {default: false, about: An ace reverses the order of play.}
  twos_draw: {default: false, about: "A two makes the next player draw two, or stack another."}
  reshuffle: {default: false, about: The discards are shuffled when the stock runs out.}

deck:
  pack: {copies: 2 if size(players) > 5 else 1}

zones:
  stock: {seen_by: nobody, restock: spare_cards, layout: stack}
  pile: {seen_by: all, layout: stack}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}

deal:
  from: stock
  each_player: {hand: 7 if size(players) == 2 else 5}

vars:
  wanted: {type: suit, about: The suit to follow.}
  drawn: {start: 0, min: 0, max: draw_limit, layout: aside, about: Cards drawn in this turn.}
  owed: {start: 0, min: 0, about: Cards that the twos on the pile make the player draw.}
  passes: {start: 0, min: 0, layout: aside, about: Passes in a row with nothing left to draw.}

define:
  spare_cards: drop_last(pile, 1) if reshuffle else []
  cards_remain: stock or spare_cards
  may_draw: cards_remain and drawn < draw_limit
  blocked: passes == size(players)
  match_over: any(p.points >= target for p in players)
  held(suit): size(c for c in me.hand if c.suit == suit and c.rank != 8)

rules:
  playable(card):
    matching:
      about: A card must follow the suit, match the rank of the top card, or be an eight.
      refusal: Follow {wanted}, match the {pile.top.rank} or play an eight.
      is: card.suit == wanted or card.rank == pile.top.rank or card.rank == 8
    under_attack:
      about: Answer a two with another two, or draw.
      when: owed > 0
      is: card.rank == 2
  value(card):
    pips:
      about: A number card counts its pips, and a court card 10.
      is: min(order(card.rank) + 2, 10)
    ace:
      about: An ace counts 1.
      when: card.rank == A
      is: 1
    eight:
      about: An eight counts 50.
      when: card.rank == 8
      is: 50

procedures:
  prepare:
    - pick starter from (c for c in stock if c.rank != 8)
    - run lay(starter)
    - set owed to 0
    - if: direction < 0
      then: reverse
    - give turn to left_of(dealer)
  lay(card):
    - move card to pile
    - set wanted to card.suit
    - set passes to 0
  score_deal:
    - if: me.hand
      then:
        - say: Nobody has gone out
      else:
        - say: "{me} goes out"
    - for: p in players if p.hand
      do:
        - let cost = sum(value(c) for c in p.hand)
        - say: "{p} is left with {p.hand}, at a cost of {cost}"
        - show p.hand
        - add cost to p.points

effects:
  eight:
    about: Whoever plays an eight calls the suit to follow.
    after: play
    when: card.rank == 8 and me.hand
    do:
      - keep turn
      - goto calling
  queen:
    about: A queen makes the next player miss a turn.
    after: play
    when: queens_skip and card.rank == Q
    do: skip
  ace:
    about: An ace reverses the order of play.
    after: play
    when: aces_reverse and card.rank == A
    do: reverse
  two:
    about: A two adds two cards to what the next player must draw.
    after: play
    when: twos_draw and card.rank == 2 and cards_remain
    do: add 2 to owed

phases:
  new_deal:
    exits:
      dealt: {goto: play}
  play:
    turn_start: set drawn to 0
    actions:
      play:
        about: Play a card from your hand onto the pile.
        choose:
          card: me.hand
        require:
          playable: playable(card)
        say: "{me} plays {card}"
        advice: 1 if card.rank == 8 else 5 * held(card.suit) + value(card)
        do: run lay(card)
      draw:
        about: You may draw while there are cards, up to the limit for one turn.
        when: may_draw
        say: "{me} draws"
        do:
          - deal max(owed, 1) from stock to me.hand
          - if: owed > 0
            then: set owed to 0
            else:
              - add 1 to drawn
              - keep turn
      pass:
        about: You may pass only when you can draw no more.
        when: not may_draw
        say: "{me} passes"
        do: set passes to 0 if cards_remain else passes + 1
    exits:
      gone_out: {when: not me.hand, goto: scoring}
      blocked: {when: blocked, goto: scoring}
  calling:
    about: Call the suit that the next player must follow.
    actions:
      call:
        about: Any suit may be called.
        choose:
          suit: suits
        say: "{me} calls {suit}"
        advice: held(suit)
        do:
          - set wanted to suit
          - goto play

ending:
  winner: lowest
  max_moves: 50000

labels:
  called: {zone: pile, when: wanted != pile.top.suit, text: "as {wanted}"}
  at_stake:
    about: What the cards in your hand would cost you.
    per: player
    when: player == me and me.hand
    text: in hand {sum(value(c) for c in me.hand)}

invariants:
  only_eights_change_suit: wanted == pile.top.suit or pile.top.rank == 8
  debts_come_from_twos: owed == 0 or pile.top.rank == 2

rulebook:
  aim:
    out:
      text: Be the first to play all your cards. Cards left in your hand count against you.
      covers: [play.gone_out, score_deal]
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal {7 if size(players) == 2 else 5} cards each. The rest lie
        face down as the stock.
      covers: deal
    starter:
      text: >
        Turn up a card from the stock, any but an eight, to start the pile. It has no effect. The
        player on the dealer's left starts, and each deal starts clockwise.
      covers: prepare
  turn:
    play:
      text: >
        Play one card onto the pile, which ends your turn. It must be of the top card's suit or of
        its rank, or be an eight.
      covers: [play.play, play.turn_start, playable.matching]
    draw:
      text: >
        Before that you may draw from the stock, one card at a time, even if you could play. The
        most that you may draw in a turn is {draw_limit}. You may play any card that fits after
        drawing.
      covers: play.draw
    pass:
      text: >
        You may pass only when you have drawn that many, or there is nothing to draw. Then you may,
        even if you could play.
      covers: play.pass
    reshuffle:
      when: reshuffle
      text: When the stock runs out, shuffle all of the pile but its top card to make a new one.
      covers: [zones.stock, spare_cards]
    no_reshuffle:
      when: not reshuffle
      text: When the stock runs out, it is not made anew.
      covers: [zones.stock, spare_cards]
    matching:
      example: match the suit or the rank, or play an eight
  special:
    effects: {quote: effects}
    eight:
      text: >
        An eight goes on any card. Its player calls any suit, and the next card must be of that suit
        or another eight.
      covers: [effects.eight, calling]
    two:
      when: twos_draw
      text: >
        After a two, the next player may only play another two, which adds two more cards to the
        debt and passes it on, or draw the whole debt, which ends their turn. Even an eight will not
        do. A two has no effect when there is nothing to draw.
      covers: [effects.two, playable.under_attack]
    plain_two:
      when: not twos_draw
      text: A two is an ordinary card.
      covers: playable.under_attack
    calling: {example: an eight calls a suit}
  scoring:
    cards:
      text: >
        The deal ends when a player has no cards, or when everyone in a row has passed with nothing
        left to draw. Each player then adds points for the cards that they hold:
      list:
        - "An eight: 50."
        - "A jack, queen or king: 10."
        - "An ace: 1."
        - "Any other card: its number."
      covers: [scoring, score_deal, play.gone_out, play.blocked, rules.value]
  end:
    target:
      when: not single_deal
      text: The match ends after a deal that leaves any total at {target} or more.
      covers: match_over
    winner:
      text: The lowest total wins, and ties share the win.
      covers: ending
  reference:
    play:
      text: Match the suit or the rank, or play an eight and call a suit.
      covers: [playable.matching, effects.eight]
    draw:
      text: Draw up to {draw_limit} in a turn, and only then pass.
      covers: [play.draw, play.pass]
    points:
      text: >
        Cards left: an eight 50, a court card 10, an ace 1, others their number.
      covers: rules.value

examples:
  match the suit or the rank, or play an eight:
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [5C, 8S, 9D, KH]}
      rest: stock
    moves_are: [play 5C, play 8S, play KH, draw]
    refused: {play 9D: matching}
  an eight calls a suit:
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [8S, 9D], hand.1: [4D, 4H, 4S]}
      rest: stock
    play: [play 8S, call diamonds]
    then_moves_are: [play 4D, draw]
  twos stack up:
    options: {twos_draw: true}
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [2H, 9D], hand.1: [2C, 4H], hand.2: [8C]}
      rest: stock
    play: [play 2H, play 2C, draw]
    expect:
      - size(players[2].hand) == 5
      - me == players[3]
  an ace reverses and a queen skips:
    options: {aces_reverse: true, queens_skip: true}
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [AH, 9D], hand.3: [QH, 4C]}
      rest: stock
    play: [play AH, play QH]
    expect:
      - me == players[1]
  the discards become the stock:
    options: {reshuffle: true}
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [3C, 3H, 5H], hand.0: [9D]}
      rest: hand.1
    play: [draw]
    expect:
      - size(stock) == 1
      - size(pile) == 1 and pile.top == 5H
  a deal is blocked when everyone passes with nothing to draw:
    players: 2
    options: {single_deal: true}
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [9D]}
      rest: hand.1
    moves_are: [pass]
    play: [pass, pass]
    winners: [0]
  cards left in hand count against you:
    players: 2
    options: {single_deal: true}
    given:
      phase: play
      vars: {wanted: hearts}
      zones: {pile: [5H], hand.0: [8D], hand.1: [AC, 7C, KC, 8C]}
      rest: stock
    play: [play 8D]
    scores: [0, 68]
    winners: [0]
