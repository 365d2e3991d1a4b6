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
  score_name: cards left
  winner: lowest
  max_moves: 2000

labels:
  wish: {zone: pile, when: wished, text: "wish {wished}"}

invariants:
  only_jacks_wish: not wished or pile.top.rank == J
  debts_come_from_sevens: owed == 0 or pile.top.rank == 7

rulebook:
  aim:
    out:
      text: Be the first to play all your cards.
      covers: ending.when
  setup:
    deal:
      text: >
        Shuffle, and deal five cards each. Turn up one to start the pile; it has no effect. The rest
        lie face down as the stock. The player in seat 0 starts, and play runs clockwise.
      covers: deal
  turn:
    play:
      text: >
        Either play one card onto the pile, or draw one card from the stock. You may draw although
        you could play. Drawing ends your turn, even if the card would fit.
      covers: [play.play, play.draw]
    playable:
      text: >
        What you may play:
      quote: playable
    restock:
      text: >
        When the stock runs out, shuffle all of the pile but its top card to make a new one. If
        there is still nothing to draw, you must play if you can, and otherwise your turn passes.
      covers: [zones.stock, play.draw]
    matching:
      example: match the suit or the rank, or play a jack
  special:
    effects: {quote: effects}
    seven:
      text: >
        After a 7, the next player may only play another 7, which adds two more cards to the debt
        and passes it on, or draw the whole debt, two cards for each 7, which ends their turn.
      covers: effects.seven
    jack:
      text: Whoever plays a jack wishes for any suit, and the next card must be of that suit.
      covers: [effects.jack, wish]
    last_card:
      text: >
        When you play your last card but one, call "Mau". If you do not, any other player may catch
        you before play goes on, and you draw {penalty} from the stock.
      covers: [last_card, mau, catch]
    twin:
      when: jumping_in
      text: >
        When a card is played in turn, another player who holds its twin, of the same rank and suit,
        may jump in with it at once. It has its effect, and play goes on from that player. Nobody
        may jump in on a jack, on a player's last card, or on a card that was itself a jump.
      covers: [twin, jump_in]
    sevens: {example: sevens add up}
  end:
    winner:
      text: >
        The first player with no cards wins at once. Each player's score is the number of cards that
        they hold.
      covers: ending
  reference:
    play:
      text: Match the suit or the rank, or draw one.
      covers: [playable.matching, play.draw]
    cards:
      text: >
        7: draw two, or pass it on. 8: miss a turn. Jack: on anything but a jack or a 7 still owed;
        wish a suit.
      covers: [effects.seven, effects.eight, effects.jack, playable]
    mau:
      text: >
        One card left: call "Mau", or draw {penalty} if you are caught.
      covers: [last_card, catch]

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
