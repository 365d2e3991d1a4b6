rulekit: 1
name: Hanabi
about: >
  Antoine Bauza's game of fireworks, in which everyone wins or loses together. You hold your cards
  facing outwards, so you see every hand but your own, and spend hints to tell each other what to
  play. This is the basic game of five colours. A hint must point at a card, and a display that
  burns its last fuse scores nothing.
players: {min: 2, max: 5, default: 3}
teams: 1

options:
  most_hints: {default: 8, min: 1, max: 20, about: The number of hint tokens.}
  mistakes: {default: 3, min: 1, max: 9, about: The number of wrong cards that ends the game.}

ranks: [1, 2, 3, 4, 5]
suits: [red, yellow, green, white, blue]
deck:
  pack:
    copies: copies(rank)

zones:
  stock: {seen_by: nobody}
  firework: {per: suit, seen_by: all, layout: stack}
  discard: {seen_by: all, sorted: true, layout: row}
  hand: {per: player, seen_by: others, layout: row, about: The newest card is on the right.}

deal:
  from: stock
  each_player: {hand: hand_size}

vars:
  hints: {start: most_hints, min: 0, max: most_hints, about: Hint tokens that may be spent.}
  fuses: {start: mistakes, min: 0, max: mistakes, about: Each wrong card burns one.}
  turns_left: {start: size(players), min: 0, max: size(players), layout: aside}
  colour: {per: card, type: suit, about: A hint has named this card's colour.}
  number: {per: card, type: rank, about: A hint has named this card's number.}
  not_colour: {per: [card, suit], start: false, about: A hint of this colour passed it over.}
  not_number: {per: [card, rank], start: false, about: A hint of this number passed it over.}

define:
  copies(rank): 3 if rank == 1 else 1 if rank == 5 else 2
  hand_size: 5 if size(players) <= 3 else 4
  fits(rank, suit): order(rank) == size(firework[suit])
  display: sum(size(pile) for pile in firework)
  # For the advice, which takes each hint to mean just what it says.
  suits_for(card): >
    [card.colour] if card.colour else list(s for s in suits if not card.not_colour[s])
  ranks_for(card): >
    [card.number] if card.number else list(r for r in ranks if not card.not_number[r])
  hinted(card): card.colour != none or card.number != none
  played(rank, suit): order(rank) < size(firework[suit])
  left(rank, suit): copies(rank) - size(c for c in discard if c.rank == rank and c.suit == suit)
  unseen(rank, suit): >
    left(rank, suit) - (1 if played(rank, suit) else 0)
    - size(c for p in others for c in p.hand if c.rank == rank and c.suit == suit)
  percent_fit(card): >
    100 * sum(unseen(r, s) for r in ranks_for(card) for s in suits_for(card) if fits(r, s))
    // max(1, sum(unseen(r, s) for r in ranks_for(card) for s in suits_for(card)))
  all_fit(numbers, colours): all(fits(r, s) for r in numbers for s in colours)

rules:
  wish_to_play(percent):
    unlikely: {is: -100}
    last_chance: {when: not stock and fuses > 1 and percent > 0, is: 30 + percent // 10}
    likely: {when: percent >= 60 and fuses > 1, is: percent - 10}
    sure: {when: percent == 100, is: 200}
  wish_to_discard(card):
    # The more hints have passed it over, the longer nobody has wanted it.
    unhinted: {is: 15 - (size(ranks_for(card)) + size(suits_for(card))) // 2}
    hinted: {when: hinted(card), is: 5 - order(card.number or 3)}
    useless:
      when: hinted(card) and all(played(r, s) for r in ranks_for(card) for s in suits_for(card))
      is: 25
  # What it is worth to narrow a card down to these numbers and colours.
  news(card, numbers, colours):
    later: {is: 2 if hints > 4 else 0}
    last_copy:
      when: not hinted(card) and left(card.rank, card.suit) == 1
      is: 6
    useless:
      when: played(card.rank, card.suit)
      is: 0
    wanted:
      when: fits(card.rank, card.suit)
      is: 70 if all_fit(numbers, colours) else 40
    plain_already:
      when: all_fit(ranks_for(card), suits_for(card))
      is: 0

procedures:
  end_turn:
    - if: not stock
      then: add -1 to turns_left
    - fill me.hand to hand_size from stock

phases:
  play:
    about: Play a card, discard one, or give a hint.
    actions:
      play:
        about: Add one of your cards to its firework. If it does not come next there, a fuse burns.
        choose:
          card: me.hand
        say: "{me} plays {card}"
        advice: wish_to_play(percent_fit(card) if hinted(card) else 0)
        do:
          - if: fits(card.rank, card.suit)
            then:
              - move card to firework[card.suit]
              - if: card.rank == 5 and hints < most_hints
                then: add 1 to hints
            else:
              - move card to discard
              - say: It does not fit, and a fuse burns
              - add -1 to fuses
          - run end_turn
      discard:
        about: Give up one of your cards, to win back a hint token.
        when: hints < most_hints
        refusal: You cannot discard while all {most_hints} hint tokens are there to spend.
        choose:
          card: me.hand
        say: "{me} discards {card}"
        advice: wish_to_discard(card)
        do:
          - move card to discard
          - add 1 to hints
          - run end_turn
      hint_colour:
        about: Spend a token to show another player all their cards of one colour.
        when: hints > 0
        refusal: There is no hint token left. Discard to win one back.
        choose:
          player: {from: others, refusal: Give the hint to another player.}
          suit:
            from: list(c.suit for c in player.hand)
            refusal: A hint must point at a card, and {player} has nothing {suit}.
        say: "{me} shows {player} which cards are {suit}"
        advice: >
          sum(news(c, ranks_for(c), [suit]) for c in player.hand if c.suit == suit and not c.colour)
          - index(others, player)
        do:
          - for: card in player.hand if not card.colour
            do:
              - if: card.suit == suit
                then:
                  - set card.colour to suit
                  - for: other in suits
                    do: set card.not_colour[other] to false
                else: set card.not_colour[suit] to true
          - add -1 to hints
          - run end_turn
      hint_number:
        about: Spend a token to show another player all their cards of one number.
        when: hints > 0
        refusal: There is no hint token left. Discard to win one back.
        choose:
          player: {from: others, refusal: Give the hint to another player.}
          rank:
            from: list(c.rank for c in player.hand)
            refusal: A hint must point at a card, and {player} has no {rank}.
        say: "{me} shows {player} which cards are {rank}s"
        advice: >
          sum(news(c, [rank], suits_for(c)) for c in player.hand if c.rank == rank and not c.number)
          - index(others, player) + 1
        do:
          - for: card in player.hand if not card.number
            do:
              - if: card.rank == rank
                then:
                  - set card.number to rank
                  - for: other in ranks
                    do: set card.not_number[other] to false
                else: set card.not_number[rank] to true
          - add -1 to hints
          - run end_turn

ending:
  when: fuses == 0 or turns_left == 0 or display == 25
  score: display if fuses > 0 else 0
  winner: fuses > 0
  payoff: {is: display if fuses > 0 else 0, min: 0, max: 25}

labels:
  last_round: {when: not stock, text: "last round: {turns_left} to go"}

invariants:
  fireworks_rise: >
    all(c.suit == s and order(c.rank) == index(firework[s], c) for s in suits for c in firework[s])
  hints_are_true: >
    all(c.rank in ranks_for(c) and c.suit in suits_for(c) for p in players for c in p.hand)

rulebook:
  aim:
    display:
      text: >
        Together, build five fireworks, one of each colour, each from 1 up to 5. You see everyone's
        cards but your own, and may talk about them only by giving hints.
      covers: [fits, display]
  setup:
    deal:
      text: >
        Shuffle, and deal {hand_size} cards each. Hold yours facing outwards, and never look at
        them. The rest lie face down as the stock. The team starts with {most_hints} hint tokens and
        {mistakes} fuses. The player in seat 0 starts.
      covers: deal
  turn:
    choice:
      text: "On your turn you must do one of these:"
      list:
        - >
          Give a hint. Spend a token, choose another player, and name a colour or a number that they
          hold. Point at every card of theirs that has it. They may mark those cards, and the others
          as not having it.
        - >
          Play a card. If it comes next on the firework of its colour, add it; a 5 also wins back a
          spent token. If not, discard it and burn a fuse.
        - Discard a card face up, and win back a token. You may not while no token is spent.
      covers: [play.hint_colour, play.hint_number, play.play, play.discard]
    draw:
      text: After playing or discarding, draw a card from the stock, if there is one.
      covers: end_turn
    mistake:
      example: a card that does not come next burns a fuse
  end:
    over:
      text: "The game ends in one of three ways:"
      list:
        - The last fuse burns. Everyone loses, and scores 0.
        - All five fireworks are complete, for a perfect 25.
        - >
          Each player has had one more turn after the last card was drawn, including the one who
          drew it. The team scores 1 for each card in the fireworks.
      covers: ending
  reference:
    hint:
      text: "Hint: spend a token, and point at all of a player's cards of one colour or number."
      covers: [play.hint_colour, play.hint_number]
    play:
      text: "Play: the next number of its colour, or a fuse burns. A 5 wins back a token."
      covers: play.play
    discard:
      text: "Discard: win back a token."
      covers: play.discard

examples:
  a hint marks every card of the hand:
    players: 2
    given:
      zones: {hand.0: [1R, 3B], hand.1: [1G, 4G, 1W]}
      rest: stock
    moves_are:
      [play 0, play 1, hint_colour 1 green, hint_colour 1 white, hint_number 1 1, hint_number 1 4]
    refused: {discard 0: when}
    play: [hint_colour 1 green]
    expect:
      - hints == 7
      - me.hand[0].colour == green and me.hand[1].colour == green
      - not me.hand[2].colour and me.hand[2].not_colour[green]
  a card that does not come next burns a fuse:
    players: 2
    given:
      zones: {firework.blue: [1B], hand.0: [1R, 3B, 5G, 2W, 2Y], hand.1: [1G, 4G, 1W, 2B, 4R]}
      rest: stock
    play: [play 1]
    expect: fuses == 2 and 3B in discard
  a five wins back a token:
    players: 2
    given:
      vars: {hints: 3}
      zones: {firework.red: [1R, 2R, 3R, 4R], hand.0: [5R], hand.1: [1G]}
      rest: stock
    play: [play 0]
    expect: hints == 4
    scores: [5, 5]
  the last fuse loses everything:
    players: 2
    given:
      vars: {fuses: 1}
      zones: {firework.red: [1R, 2R], hand.0: [5R], hand.1: [1G]}
      rest: stock
    play: [play 0]
    scores: [0, 0]
    winners: []
  everyone has one turn after the last card is drawn:
    players: 2
    given:
      zones: {stock: [2R], hand.0: [1R], hand.1: [1G]}
      rest: discard
    play: [play 0, play 0, play 0]
    over: true
    scores: [3, 3]
    winners: [0, 1]
