rulekit: 1
extends: standard-pack
name: Mau-Mau
about: >
  Match the suit or the rank, and be first to have no cards. A 7 makes the next player draw two, an
  8 makes them miss a turn, and a jack wishes for a suit. Call "Mau" when you are down to one card,
  or be caught. Whoever holds the twin of a card may jump in with it. In this tradition drawing ends
  your turn, 7s add up, no jack goes on a jack, and the starter card has no effect.
players: {min: 2, max: 5, default: 4}

options:
  jumping_in: {default: true, about: "Play with two packs, and let a twin be played out of turn."}
  penalty: {default: 2, min: 1, max: 4, about: Cards drawn by a player who is caught.}

ranks: [7, 8, 9, 10, J, Q, K, A]
deck:
  pack: {copies: 2 if jumping_in else 1}

zones:
  stock: {seen_by: nobody, restock: spare_cards, layout: stack, about: Made anew from the pile.}
  pile: {seen_by: all, layout: stack}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}

deal:
  from: stock
  each_player: {hand: 5}
  table: {pile: 1}

vars:
  wished: {type: suit, about: The suit that the jack on top asks for.}
  owed: {start: 0, min: 0, about: Cards that the 7s on the pile make the player draw.}

define:
  spare_cards: drop_last(pile, 1)
  held(suit): size(c for c in me.hand if c.suit == suit and c.rank != J)

rules:
  playable(card):
    matching:
      about: A card must match the suit or the rank of the top card.
      refusal: A card must match the suit or the rank of the {pile.top}.
      is: card.suit == pile.top.suit or card.rank == pile.top.rank
    as_wished:
      about: After a jack, play the suit that was wished for.
      refusal: Play {wished}, the suit that was wished for.
      when: wished
      is: card.suit == wished
    jack:
      about: A jack goes on any card but a jack.
      when: card.rank == J
      is: pile.top.rank != J
    under_attack:
      about: Answer a 7 with another 7, or draw.
      when: owed > 0
      is: card.rank == 7

procedures:
  lay(card):
    - move card to pile
    - set wished to none

effects:
  seven:
    about: A 7 adds two cards to what the next player must draw.
    after: lay
    when: card.rank == 7
    do: add 2 to owed
  eight:
    about: An 8 makes the next player miss a turn.
    after: lay
    when: card.rank == 8
    do: give turn to next_after(next)
  jack:
    about: Whoever plays a jack wishes for a suit.
    after: lay
    when: card.rank == J and me.hand
    do: ask me to wish
  last_card:
    about: A player with one card left must call "Mau", or may be caught.
    after: lay
    when: size(me.hand) == 1
    do:
      invite: me to mau
      else: invite others to catch(me)
  twin:
    about: The twin of any card but a jack may be played out of turn.
    after: play
    when: jumping_in and card.rank != J and me.hand
    do: invite others to jump_in

answers:
  wish:
    about: Name the suit that the next player must follow.
    choose:
      suit: suits
    say: "{me} wishes for {suit}"
    advice: held(suit)
    do: set wished to suit
  mau:
    about: Warn the others that you have one card left.
    say: '{me} calls "Mau!"'
    advice: 1
  catch(player):
    about: Catch a player who did not call "Mau". They draw the penalty.
    say: "{me} catches {player}, who did not call"
    advice: 1
    do: deal penalty from stock to player.hand
  jump_in:
    about: Play the twin of the top card, with its effect. Play goes on from you.
    refusal: You do not hold the other {pile.top}.
    when: pile.top in me.hand
    say: "{me} jumps in with {pile.top}"
    advice: 1
    do:
      - give turn to next
      - run lay(first(c for c in me.hand if c == pile.top))

phases:
  play:
    about: Each player in turn plays a card or draws.
    actions:
      play:
        about: Play a card from your hand onto the pile.
        choose:
          card: me.hand
        require:
          playable: playable(card)
        say: "{me} plays {card}"
        # Stay in your longest suit, and keep a jack for when nothing else fits.
        advice: 1 if card.rank == J else 1 + held(card.suit)
        do: run lay(card)
      draw:
        about: Draw one card, or what the 7s ask. With none to draw, you must play if you can.
        last_resort: not stock and not spare_cards
        say: "{me} draws"
        do:
          - deal max(owed, 1) from stock to me.hand
          - set owed to 0

ending:
  about: The first player with no cards wins. A score is the number of cards left.
  when: any(not p.hand for p in players)
  score: size(player.hand)
  winner: lowest
  max_moves: 2000

invariants:
  only_jacks_wish: not wished or pile.top.rank == J
  debts_come_from_sevens: owed == 0 or pile.top.rank == 7

examples:
  match the suit or the rank, or play a jack:
    players: 2
    given:
      zones: {pile: [9H], hand.0: [9C, JS, QD, KH], hand.1: [AC]}
      rest: stock
    moves_are: [play 9C, play JS, play KH, draw]
    refused: {play QD: matching}
  a jack wishes for a suit, and no jack covers it:
    players: 2
    given:
      zones: {pile: [9H], hand.0: [JS, 9D, 10D], hand.1: [JD, JS, QD, QS]}
      rest: stock
    play: [play JS, wish diamonds]
    then_moves_are: [play QD, draw]
  sevens add up:
    players: 3
    given:
      zones: {pile: [9H], hand.0: [7H, 9D, 10D], hand.1: [7C, QH, KH], hand.2: [JC]}
      rest: stock
    play: [play 7H, play 7C, draw]
    expect:
      - size(players[2].hand) == 5
      - me == players[0] and owed == 0
  a player who calls cannot be caught:
    players: 3
    given: &two_cards
      zones: {pile: [9H], hand.0: [8H, AH], hand.1: [QC], hand.2: [KH]}
      rest: stock
    play: [play 8H, mau]
    then_moves_are: [play KH, draw]
  a player who does not call may be caught, and the 8 still skips:
    players: 3
    given: *two_cards
    play: [play 8H, decline, decline, catch]
    expect:
      - size(players[0].hand) == 3
      - me == players[2]
  a player whom nobody catches goes free:
    players: 3
    given: *two_cards
    play: [play 8H, decline, decline, decline, draw, play AH]
    winners: [0]
  play goes on from whoever jumps in, and their 8 skips from there:
    given:
      zones: {pile: [9H], hand.0: [8H, 9D, 10D], hand.1: [QC], hand.2: [KC], hand.3: [8H, AC, AD]}
      rest: stock
    play: [play 8H, jump_in]
    expect:
      - size(pile) == 3
      - me == players[1]
  whoever jumps in must call too:
    players: 3
    given:
      zones: {pile: [9H], hand.0: [7H, 9D, 10D], hand.1: [QC], hand.2: [7H, AC]}
      rest: stock
    play: [play 7H, jump_in, decline, catch]
    expect:
      - size(players[2].hand) == 3
      - me == players[0] and owed == 4
  nobody jumps in on a last card:
    players: 2
    given:
      zones: {pile: [9H], hand.0: [KH], hand.1: [KH]}
      rest: stock
    play: [play KH]
    winners: [0]
