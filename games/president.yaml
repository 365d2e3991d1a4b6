rulekit: 1
extends: [standard-pack, match]
name: President
about: >
  Be rid of your cards first by beating the last set with a higher set of the same size. Twos are
  high. In this version a player who has passed may come in again, nobody changes seats, the deal
  passes to the left, and only the president and the last player out trade a card. The president
  leads. First out scores 2 and second out 1.
players: {min: 3, max: 7, default: 4}

options:
  target: {default: 11, min: 1, max: 50, about: The total that ends the match.}

ranks: [3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A, 2]

zones:
  pack: {seen_by: nobody, layout: aside}
  hand: {per: player, seen_by: owner, sorted: true}
  pile: {seen_by: all, layout: row, about: The set to beat.}
  played: {seen_by: all, layout: aside}

deal:
  from: pack
  each_player: {hand: 52 // size(players)}

vars:
  place: {per: player, type: int, min: 1, max: 7, about: The order of going out.}
  leader: {type: player, about: Who played the set on the table.}
  passes: {start: 0, min: 0, max: 7, layout: aside, about: Passes since the last set.}

define:
  match_over: any(p.points >= target for p in players)
  in_play: list(p for p in players if p.hand)
  president: first(p for p in players if p.place == 1)
  scum: first(p for p in players if p.place == size(players))
  of_rank(rank): list(c for c in me.hand if c.rank == rank)

procedures:
  prepare:
    about: Any odd cards go round from the dealer's left.
    do:
      - for: n in 1..size(pack)
        do: deal 1 from pack to left_of(dealer, n).hand
      - set leader to none
  score_deal:
    - set in_play[0].place to size(players)
    - say: "{president} is president, and {scum} is the last with cards"
    - for: p in players if p.place <= 2
      do:
        - say: "{p} scores {3 - p.place} for going out in place {p.place}"
        - add 3 - p.place to p.points

phases:
  new_deal:
    exits:
      trade: {when: president, goto: trading}
      first_deal: {goto: play}

  trading:
    about: The last player out gives up their best card, and the president gives any one back.
    enter:
      - say: "{scum} gives {max(scum.hand)} to {president}"
      - move max(scum.hand) to president.hand
    first: president
    actions:
      give:
        about: Give back any one card.
        choose:
          card: me.hand
        say: "{me} gives {card} to {scum}"
        advice: -order(card.rank) - 5 * size(of_rank(card.rank))
        do:
          - move card to scum.hand
          - keep turn
          - goto play

  play:
    enter:
      for: p in players
      do: set p.place to none
    sits_out: not player.hand
    actions:
      play:
        about: Play one or more cards of one rank.
        choose:
          rank: list(c.rank for c in me.hand)
          count: 1..size(of_rank(rank))
        require:
          same_size:
            about: Play as many cards as the set on the table has.
            refusal: Play a set of {size(pile)}, like the one on the table.
            is: not pile or count == size(pile)
          higher:
            about: Play a higher rank than the set on the table.
            refusal: Play a higher rank than {pile.top.rank}.
            is: not pile or rank > pile.top.rank
        say: "{me} plays {take(of_rank(rank), count)}"
        # Low sets first, and unbroken if possible.
        advice: 20 - order(rank) - 4 * (size(of_rank(rank)) - count)
        do:
          - move pile to played
          - move take(of_rank(rank), count) to pile
          - set leader to me
          - set passes to 0
          - if: not me.hand
            then:
              - set me.place to size(players) - size(in_play)
              - say: "{me} goes out in place {me.place}"
      pass:
        about: You may pass, unless it is your lead.
        when: pile
        say: "{me} passes"
        do:
          - add 1 to passes
          - if: passes == size(p for p in in_play if p != leader)
            then:
              - move pile to played
              - give turn to leader
    exits:
      one_left: {when: size(in_play) == 1, goto: scoring}

labels:
  president: {per: player, when: player == president, text: president}
  scum: {per: player, when: player == scum, text: last out}

invariants:
  the_pile_is_a_set: all(c.rank == pile.top.rank for c in pile)
  places_differ: all(p == q or not p.place or p.place != q.place for p in players for q in players)

rulebook:
  aim:
    out:
      text: Get rid of your cards before the others. The first player out is the president.
      covers: score_deal
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal out all the cards from the dealer's left. Some players
        may get one more than others. Suits do not matter, and from low to high the ranks are
        {ranks}.
      covers: [deal, prepare]
    first:
      text: In the first deal, the player on the dealer's left leads.
      covers: new_deal.first_deal
    trade:
      when: not single_deal
      text: >
        In each later deal, the player who was last gives their highest card to the president, who
        gives back any one card, and then leads.
      covers: [trading, new_deal.trade]
    no_trade:
      when: single_deal
      text: No cards are traded.
      covers: [trading, new_deal.trade]
  turn:
    play:
      text: >
        The leader plays any number of cards of one rank. Then each player in turn, clockwise,
        either passes or plays the same number of cards, all of one higher rank. An equal rank will
        not do.
      covers: [play.play, play.enter]
    pass:
      text: >
        You may pass although you could play, and may play again after passing. When all the others
        have passed in a row, whoever played last leads afresh. You may not pass a lead.
      covers: play.pass
    out:
      text: >
        A player with no cards is out, and is passed over. If it is their lead, the next player who
        is still in takes it.
      covers: play.sits_out
    pairs: {example: a pair needs a higher pair}
  scoring:
    points:
      text: >
        The deal ends when only one player has cards. The first player out scores 2, the second
        scores 1, and the others nothing.
      covers: [scoring, score_deal, play.one_left]
  end:
    target:
      when: not single_deal
      text: The match ends after a deal that leaves any total at {target} or more.
      covers: match_over
    winner:
      text: The highest total wins, and ties share the win.
      covers: ending
  reference:
    play:
      text: >
        Play as many cards as were led, of a higher rank, or pass. Low to high: {ranks}.
      covers: [play.play, play.pass]
    points:
      text: First out 2, second out 1.
      covers: score_deal

examples:
  a pair needs a higher pair:
    players: 3
    given:
      phase: play
      vars: {leader: 2}
      zones: {pile: [9C, 9D], hand.0: [5C, 5D, KC, 2C, 2D], hand.1: [4C], hand.2: [4D]}
      rest: played
    moves_are: [play 2 2, pass]
    refused: {play K 1: same_size, play 5 2: higher}
  when the leader is out, the next player leads:
    players: 3
    given:
      phase: play
      zones: {hand.0: [AC], hand.1: [4C, 5C], hand.2: [4D]}
      rest: played
    play: [play A 1, pass, pass]
    then_moves_are: [play 4 1, play 5 1]
  the first two out score, and the president is paid a card:
    players: 3
    given:
      phase: play
      zones: {hand.0: [5C], hand.1: [6C], hand.2: [4D]}
      rest: played
    play: [play 5 1, play 6 1]
    scores: [2, 1, 0]
    expect:
      - me == president and scum == players[2]
      - size(me.hand) == 17 + 1 and size(scum.hand) == 17 - 1
  the odd cards move round with the deal:
    players: 5
    given:
      phase: play
      vars: {dealer: 2, place.0: 3, place.1: 1, place.2: 2}
      player: 3
      zones: {hand.3: [5C], hand.4: [6C]}
      rest: played
    play: [play 5 1]
    expect:
      - dealer == players[3]
      - size(players[0].hand) == 11
      - size(players[1].hand) == 10 + 1 and size(players[4].hand) == 11 - 1
