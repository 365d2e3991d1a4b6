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
      - say: "{player} counts {cards} with {starter}"
      - run peg(player, hand_points(cards, in_crib))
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
          - run peg(me, play_points(series))
    exits:
      played_out: {when: not any(p.hand for p in players), goto: scoring}

ending:
  when: match_over or (single_deal and deals > 0)
  score: player.team.points

invariants:
  count_adds_up: count == total(series)
  one_side_gets_there_first: size(t for t in teams if t.points >= target) <= 1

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
