rulekit: 1
extends: standard-pack
name: Go Fish
about: >
  Ask the others for ranks that you hold, and collect books of four. Most books wins. In this
  version a lucky draw earns another turn and a miss passes it to the left, an empty hand draws one
  card, and play goes on until all thirteen books are down.
players: {min: 2, max: 6, default: 3}

zones:
  pond: {seen_by: nobody}
  hand: {per: player, seen_by: owner, sorted: true}
  books: {per: player, seen_by: all, layout: stack}

deal:
  from: pond
  each_player:
    hand: 7 if size(players) <= 3 else 5

vars:
  asker: {per: rank, type: player, layout: aside, about: Who last asked for the rank.}

define:
  held(player, rank): list(c for c in player.hand if c.rank == rank)

procedures:
  settle_hands:
    - for: p in players for rank in distinct(c.rank for c in p.hand) if size(held(p, rank)) == 4
      do: move held(p, rank) to p.books
    - for: p in players
      do: fill p.hand to 1 from pond
  go_fish(rank):
    - say: Go fish!
    - if: pond.top.rank == rank
      then:
        - show pond.top
        - keep turn
    - deal 1 from pond to me.hand

phases:
  play:
    enter: run settle_hands
    sits_out: not player.hand
    actions:
      ask:
        about: Ask a player for all their cards of one rank. If they have none, go fish.
        choose:
          player:
            about: Ask another player who has cards.
            from: list(p for p in players if p != me and p.hand)
          rank:
            about: You must hold a card of the rank that you ask for.
            from: list(c.rank for c in me.hand)
        say: "{me} asks {player} for rank {rank}"
        advice: 2 if asker[rank] == player else 0 if asker[rank] == me else 1
        do:
          - set asker[rank] to me
          - let catch = held(player, rank)
          - if: catch
            then:
              - show catch
              - move catch to me.hand
              - keep turn
            else: run go_fish(rank)
          - run settle_hands

ending:
  when: not pond and not any(p.hand for p in players)
  score: size(player.books) // 4
  score_name: books
  winner: highest

invariants:
  books_are_laid_at_once: all(size(held(p, c.rank)) < 4 for p in players for c in p.hand)
  empty_hands_draw: not pond or all(p.hand for p in players)

rulebook:
  aim:
    books:
      text: Collect the most books. A book is all four cards of one rank.
      covers: ending.score
  setup:
    deal:
      text: >
        Shuffle, and deal {7 if size(players) <= 3 else 5} cards each. The rest lie face down as the
        pond. The player in seat 0 starts.
      covers: deal
  turn:
    ask:
      text: >
        Ask one other player who has cards for a rank. You must hold a card of that rank yourself.
        If they have any, they give you all of them, and you ask again, of anyone.
      covers: play.ask
    fish:
      text: >
        If they have none, go fish: draw the top card of the pond, if there is one. If it is of the
        rank that you asked for, show it and ask again. Otherwise the turn passes to your left.
      covers: go_fish
    books:
      text: >
        Lay down a book as soon as you hold it, even from the deal. A player whose hand is empty
        draws one card at once. If the pond is empty too, they are out, and are passed over.
      covers: [settle_hands, play.enter, play.sits_out]
    catch:
      example: a catch earns another turn, and a book goes down
  end:
    winner:
      text: >
        The game ends when all the books are down. Each scores 1. The most books win, and ties share
        the win.
      covers: ending
  reference:
    ask:
      text: Ask for a rank that you hold. Get it, from them or from the pond, and go again.
      covers: play.ask
    books:
      text: Four of a rank are a book, worth 1.
      covers: [settle_hands, ending.score]

examples:
  a catch earns another turn, and a book goes down:
    given:
      zones: {hand.0: [7C, 7D, 9C], hand.1: [7H, 7S, KC], hand.2: [KD]}
      rest: pond
    moves_are: [ask 1 7, ask 1 9, ask 2 7, ask 2 9]
    play: [ask 1 7]
    expect: me == players[0]
    scores: [1, 0, 0]
  a miss draws a card and ends the turn:
    given:
      zones: {pond: [2C], hand.0: [7C], hand.1: [KC], hand.2: [KD]}
      rest: books.2
    play: [ask 1 7]
    expect: 2C in players[0].hand and me == players[1]
  fishing the rank asked for earns another turn:
    given:
      zones: {pond: [7D], hand.0: [7C], hand.1: [KC], hand.2: [KD]}
      rest: books.2
    play: [ask 1 7]
    expect: 7D in me.hand and me == players[0]
