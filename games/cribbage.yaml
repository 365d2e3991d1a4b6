rulekit: 1
extends: [standard-pack, match]
name: Cribbage
about: >
  Score fifteens, pairs and runs, first as the cards are played and then in the hands and the
  dealer's crib. The first side to reach 121 wins at once. This is the six-card game; three or four
  players get five cards each, and four play as partners. Every point is counted for you.
players: {min: 2, max: 4, default: 2}
teams: 2 if size(players) == 4 else size(players)

options:
  target: {default: 121, min: 1, max: 181, about: The total that wins the game.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  stock: {seen_by: nobody}
  starter: {seen_by: all}
  crib: {seen_by: nobody, layout: stack, about: An extra hand for the dealer.}
  hand: {per: player, seen_by: owner, sorted: true}
  laid: {per: player, seen_by: all, layout: row}

deal:
  from: stock
  each_player:
    hand: 6 if size(players) == 2 else 5
  table:
    crib: 1 if size(players) == 3 else 0

vars:
  points: {per: team}
  count: {start: 0, min: 0, max: 31}
  played: {per: 13, type: rank, about: The ranks played in this count.}

define:
  match_over: any(t.points >= target for t in teams)
  value(rank): min(10, order(rank) + 1)
  total(rs): sum(value(r) for r in rs)
  series: list(played[n] for n in 0..12 if played[n])
  can_play(player): any(count + value(c.rank) <= 31 for c in player.hand)
  is_run(rs): size(distinct(rs)) == size(rs) and order(max(rs)) - order(min(rs)) == size(rs) - 1
  alike(rs): size(n for n in 1..size(rs) if size(distinct(take_last(rs, n))) == 1)
  run_ending(rs): max(n for n in 3..size(rs) if is_run(take_last(rs, n))) or 0
  play_points(rs): >
    (2 if total(rs) in [15, 31] else 0) + alike(rs) * (alike(rs) - 1) + run_ending(rs)
  fifteens(rs): 2 * size(s for s in subsets(rs, 2..5) if total(s) == 15)
  pairs(rs): 2 * size(s for s in subsets(rs, 2) if s[0] == s[1])
  runs_of(rs, n): n * size(s for s in subsets(rs, n) if is_run(s))
  runs(rs): first(runs_of(rs, n) for n in [5, 4, 3] if runs_of(rs, n) > 0) or 0
  combinations(rs): fifteens(rs) + pairs(rs) + runs(rs)
  suited(cards): size(distinct(c.suit for c in cards)) == 1
  flush(cards, in_crib): 5 if suited(cards + starter) else 4 if suited(cards) and not in_crib else 0
  nob(cards): size(c for c in cards if c.rank == J and c.suit == starter.top.suit)
  hand_points(cards, in_crib): >
    combinations(c.rank for c in cards + starter) + flush(cards, in_crib) + nob(cards)

procedures:
  prepare: give turn to left_of(dealer)
  peg(player, n):
    if: n > 0 and not match_over
    then:
      - say: "{player} pegs {n}"
      - add n to player.team.points
  count_up(player, cards, in_crib):
    if: not match_over
    then:
      - if: in_crib
        then: {say: "{player} counts the crib, {cards}, with {starter}"}
        else: {say: "{player} counts {cards} with {starter}"}
      - run count_aloud(cards, in_crib)
      - run peg(player, hand_points(cards, in_crib))
  count_aloud(cards, in_crib):
    commentary: true
    do:
      - let held = list(c.rank for c in cards + starter)
      - let so_far = combinations(held) + flush(cards, in_crib)
      # A house rule that scores more than these would make the count false.
      - if: so_far + nob(cards) == hand_points(cards, in_crib)
        then:
          - run count_combinations(held)
          - if: flush(cards, in_crib) > 0
            then: {say: "A flush makes {so_far}"}
          - if: nob(cards) > 0
            then: {say: "One for his nob makes {so_far + nob(cards)}"}
          - if: so_far + nob(cards) == 0
            then: {say: Nothing to count}
  count_combinations(rs):
    commentary: true
    do:
      - let so_far = fifteens(rs) + pairs(rs)
      - if: fifteens(rs) > 0
        then: {say: "Fifteen {list(2 * n for n in 1..fifteens(rs) // 2)}"}
      - if: pairs(rs) == 2
        then: {say: "A pair makes {so_far}"}
      - if: pairs(rs) > 2
        then: {say: "{pairs(rs) // 2} pairs make {so_far}"}
      - let length = first(n for n in [5, 4, 3] if runs_of(rs, n) > 0)
      - if: length
        then:
          - let in_runs = runs(rs)
          - if: in_runs == length
            then: {say: "A run of {length} makes {so_far + in_runs}"}
            else: {say: "{in_runs // length} runs of {length} make {so_far + in_runs}"}
  name_points(rs):
    commentary: true
    if: play_points(rs) > 0
    then:
      - if: total(rs) in [15, 31]
        then: {say: "{total(rs)} for 2"}
      - if: alike(rs) == 2
        then: {say: A pair for 2}
      - if: alike(rs) > 2
        then: {say: "{alike(rs)} of a kind for {alike(rs) * (alike(rs) - 1)}"}
      - if: run_ending(rs) > 0
        then: {say: "A run for {run_ending(rs)}"}
  score_deal:
    about: The hands are counted from the dealer's left, and the crib last.
    do:
      - for: n in 1..size(players)
        do: run count_up(left_of(dealer, n), left_of(dealer, n).laid, false)
      - show crib
      - run count_up(dealer, crib, true)

effects:
  go:
    about: When nobody can play, the last card pegs 1 unless it made 31, and a new count starts.
    after: play
    when: not any(can_play(p) for p in players)
    do:
      - if: count != 31 and not match_over
        then: {say: "One for the last card"}
      - run peg(me, 0 if count == 31 else 1)
      - set count to 0
      - for: n in 0..12
        do: set played[n] to none

phases:
  new_deal:
    exits:
      dealt: {goto: discarding}
  discarding:
    about: Put cards in the dealer's crib until you hold four.
    actions:
      discard:
        about: Put one card face down in the crib.
        choose:
          card: me.hand
        say: "{me} puts {card} in the crib"
        advice: combinations(c.rank for c in me.hand if c != card)
        do:
          - move card to crib
          - if: size(me.hand) > 4
            then: keep turn
    exits:
      crib_full: {when: size(crib) == 4, goto: cut}
  cut:
    about: The starter is turned up. If it is a jack, the dealer pegs 2.
    enter:
      - deal 1 from stock to starter
      - if: starter.top.rank == J
        then: {say: "Two for his heels"}
      - run peg(dealer, 2 if starter.top.rank == J else 0)
    exits:
      turned: {goto: pegging}
  pegging:
    about: Play cards in turn while the count stays within 31.
    first: left_of(dealer)
    sits_out: not can_play(player)
    actions:
      play:
        about: Add a card to the count, and peg for any fifteen, 31, pair or run.
        choose:
          card: me.hand
        require:
          within_31:
            about: The count may not pass 31.
            refusal: That would make {count + value(card.rank)}, and the count may not pass 31.
            is: count + value(card.rank) <= 31
        say: "{me} plays {card} for {count + value(card.rank)}"
        # A count of 5 or 21 hands two points to any ten-card.
        advice: >
          2 * play_points(series + [card.rank]) - (1 if count + value(card.rank) in [5, 21] else 0)
        do:
          - move card to me.laid
          - add value(card.rank) to count
          - set played[size(series)] to card.rank
          - run name_points(series)
          - run peg(me, play_points(series))
    exits:
      played_out: {when: not any(p.hand for p in players), goto: scoring}

ending:
  when: match_over or (single_deal and deals > 0)
  score: player.team.points

labels:
  whose: {zone: crib, text: "{dealer}"}

invariants:
  count_adds_up: count == total(series)
  one_side_gets_there_first: size(t for t in teams if t.points >= target) <= 1

rulebook:
  aim:
    peg:
      text: >
        Be the first to reach {target} points. You score, or peg, for combinations of cards: first
        as they are played, then in your hand, and as dealer in an extra hand called the crib.
      covers: match_over
  setup:
    values:
      text: >
        From low to high the ranks are {ranks}. An ace is always low, and counts 1. A jack, queen or
        king counts 10, and any other card its number.
      covers: value
    partners:
      when: size(players) == 4
      text: Partners add their points together.
      covers: teams
    two:
      when: size(players) == 2
      text: >
        Choose a dealer. Shuffle, and deal six cards each. Each player puts two of them face down in
        the crib, which belongs to the dealer.
      covers: [deal, prepare, discarding]
    three:
      when: size(players) == 3
      text: >
        Choose a dealer. Shuffle, and deal five cards each, and one face down to the crib, which
        belongs to the dealer. Each player adds one card to the crib, face down.
      covers: [deal, prepare, discarding]
    four:
      when: size(players) == 4
      text: >
        Choose a dealer. Shuffle, and deal five cards each. Each player puts one of them face down
        in the crib, which belongs to the dealer.
      covers: [deal, prepare, discarding]
    starter:
      text: >
        Then turn up the top card of the stock, the cards that were not dealt. It is the starter.
        If it is a jack, the dealer pegs 2 at once.
      covers: cut
  turn:
    title: The play
    play:
      text: >
        The player on the dealer's left leads. In turn, clockwise, each lays one card face up in
        front of them and adds its value to a running count, which starts at 0. The count may not
        pass 31. You must play if you can; if you cannot, you are passed over, and the others play
        on, even several times in a row. The starter takes no part in this.
      covers: pegging
    points:
      text: >
        You peg for all of these that your card makes. Only the cards of the present count matter,
        whoever played them:
      list:
        - "The count is exactly 15: 2."
        - "The count is exactly 31: 2."
        - >
          The last two cards are of one rank: 2. The last three: 6 instead. The last four: 12
          instead. A 10 and a king, say, are not of one rank.
        - >
          The last three or more cards, in any order, make a run of ranks with no gap and no repeat:
          1 for each card of the longest such run. Suits do not matter.
      covers: play_points
    go:
      text: >
        When nobody can play, whoever played the last card pegs 1 for the go, unless that card made
        31, which is worth only its 2. The very last card of the deal earns it on the same
        terms. The count then starts again from 0, led by the next player after them who still has
        cards.
      covers: go
    fifteen:
      example: a fifteen that is also a run, out of order
    thirty_one:
      example: three of a kind, then 31
  scoring:
    title: Counting the hands
    order:
      text: >
        When all the cards are played, each player takes back their four and counts them, from the
        dealer's left round to the dealer. Last, the dealer turns up the crib and counts that.
      covers: [scoring, score_deal]
    points:
      text: >
        Count a hand or the crib together with the starter, as five cards. A card may serve in any
        number of combinations:
      list:
        - "Fifteens: 2 for each different group of cards that adds up to 15."
        - >
          Pairs: 2 for each different pair of one rank. So three of a kind are 6, and four are 12.
        - >
          Runs: 1 for each card in a run of three or more ranks in a row, in any suits. Only the
          longest runs count, not their parts, but each different choice of cards counts: 4, 5, 5, 6
          holds two runs of three.
        - >
          Flush: 4 if the four cards of a hand are of one suit, or 5 if the starter is of that suit
          too. The crib scores only for all five.
        - "Nob: 1 for holding the jack of the starter's suit."
      covers: hand_points
    best:
      example: the best hand is 29, and a crib needs five for a flush
  end:
    winner:
      text: >
        The game ends the moment that a side reaches {target}, even in the middle of the play or the
        counting, and nothing more is scored. The highest total wins.
      covers: [ending, peg, count_up]
  reference:
    play:
      text: >
        In play: 15 or 31 is 2; a pair 2, three alike 6, four 12; a run 1 a card; a go 1.
      covers: [play_points, go]
    hand:
      text: >
        In hand, with the starter: each fifteen 2, each pair 2, each run 1 a card, a flush 4 or 5
        (in the crib only 5), the nob 1.
      covers: hand_points
    starter:
      text: >
        A jack as starter: 2 to the dealer.
      covers: cut
    target:
      text: Count from the dealer's left, the crib last. The first to {target} wins at once.
      covers: [score_deal, ending]

examples:
  a fifteen that is also a run, out of order:
    given:
      phase: pegging
      zones: {starter: [KH], hand.0: [4C, 5D, KC], hand.1: [6C, KD]}
      rest: stock
    play: [play 4C, play 6C, play 5D]
    scores: [5, 0]
  three of a kind, then 31:
    given:
      phase: pegging
      zones: {starter: [KH], hand.0: [9C, 9H, KC], hand.1: [9D, 4D, KD]}
      rest: stock
    play: [play 9C, play 9D, play 9H, play 4D]
    scores: [6, 4]
    expect: count == 0 and me == players[0]
  a go pegs 1, and the other player leads:
    given:
      phase: pegging
      zones: {starter: [2H], hand.0: [KC, 9C, 8C], hand.1: [QD, 7D]}
      rest: stock
    play: [play KC, play QD, play 9C]
    scores: [1, 0]
    expect: me == players[1]
  the best hand is 29, and a crib needs five for a flush:
    options: {single_deal: true}
    given:
      phase: pegging
      zones:
        starter: [5S]
        crib: [AH, 3H, 8H, 9H]
        laid.0: [5C, 5D, 5H]
        hand.0: [JS]
        laid.1: [2D, 4D, 7D, KD]
      rest: stock
    play: [play JS]
    scores: [30, 8]
  the non-dealer counts first, and so wins a close game:
    given:
      phase: pegging
      vars: {points.0: 118, points.1: 120}
      zones:
        starter: [5S]
        crib: [AH, 3H, 8H, 9H]
        laid.0: [2C, 4C, 8D]
        hand.0: [KS]
        laid.1: [5C, 5D, 5H, JS]
      rest: stock
    play: [play KS]
    winners: [0]
  a jack for starter can peg the dealer out:
    given:
      phase: discarding
      player: 1
      vars: {points.0: 120, points.1: 119}
      zones:
        stock: [JH]
        crib: [AH, 3H, 8H]
        hand.0: [5C, 5D, 5H, 5S]
        hand.1: [2D, 4D, 7D, 9D, KD]
      rest: stock
    play: [discard KD]
    scores: [120, 121]
    winners: [1]
  a player who has said go is passed over:
    players: 3
    given:
      phase: pegging
      zones: {starter: [2H], hand.0: [KC, 9C], hand.1: [QD, 8D], hand.2: [6S, AS, 3S]}
      rest: stock
    play: [play KC, play QD, play 6S, play AS, play 3S]
    scores: [0, 0, 1]
    then_moves_are: [play 9C]
