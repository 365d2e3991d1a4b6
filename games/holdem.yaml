rulekit: 1
extends: [standard-pack, match]
name: Texas Hold'em
about: >
  No-limit poker. Make the best five cards from your own two and five shared ones, or bet so that
  the others fold. You can win from each player only as much as you put in yourself. A player who
  runs out of chips is out, and after the last hand the most chips win. The button moves to the next
  player who is still in, the blinds never rise, and all hands are shown at a showdown.
players: {min: 2, max: 9, default: 6}

options:
  stack: {default: 20000, min: 2, max: 20000, about: The chips that each player starts with.}
  big_blind: {default: 100, min: 2, max: 1000, about: The small blind is half of it.}
  hands: {default: 10, min: 1, max: 200, about: How many hands make a match.}

require:
  blind_is_affordable:
    about: A stack must cover the big blind.
    is: stack >= big_blind

zones:
  stock: {seen_by: nobody, layout: stack}
  board: {seen_by: all, layout: row, about: The shared cards.}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}
  muck: {seen_by: nobody, layout: aside, about: Folded hands and burned cards.}

deal:
  from: stock

vars:
  points: remove
  chips: {per: player, start: stack, min: 0, max: all_chips}
  bet: {per: player, start: 0, min: 0, max: all_chips, about: Chips put in during this round.}
  pot: {start: 0, min: 0, max: all_chips, about: "All chips at stake, with this round's bets."}
  staked: {per: player, start: 0, min: 0, max: all_chips, layout: aside, about: Chips in the pot.}
  won: {per: player, start: 0, min: 0, max: all_chips, layout: aside, about: A share of the pot.}
  acted: {per: player, start: false, layout: aside, about: Has had a say in this round.}
  full_raise:
    about: The largest bet or raise of this round, and at least the big blind.
    start: big_blind
    min: big_blind
    max: all_chips
    layout: aside
  strength: {per: player, start: 0, layout: aside, about: Of the hand that was last shown down.}
  shown:
    about: The kind of hand that was last shown down.
    type: [high_card, one_pair, two_pair, three_of_a_kind, straight, flush, full_house,
           four_of_a_kind, straight_flush]
    layout: aside

define:
  all_chips: stack * size(players)
  match_over: deals == hands or size(p for p in players if p.chips > 0) == 1
  from_the_button: list(left_of(dealer, n) for n in 1..size(players))
  contenders:
    about: The players who hold cards, from the dealer's left round to the dealer.
    is: list(p for p in from_the_button if p.hand)
  small_blind_seat:
    about: The dealer's left, but with two players the dealer.
    is: dealer if size(contenders) == 2 else contenders[0]
  big_blind_seat: contenders[0] if size(contenders) == 2 else contenders[1]

  highest_bet: max(p.bet for p in players)
  all_of(player): player.bet + player.chips
  deepest_rival(player): max(all_of(p) for p in players if p.hand and p != player) or 0
  price:
    about: The bet to meet. It is the whole big blind even if that player could not post it.
    is: highest_bet if board else max(highest_bet, min(big_blind, deepest_rival(me)))
  to_call: min(price - me.bet, me.chips)
  must_act(player): >
    player.hand and player.chips > 0 and (not player.acted or player.bet < highest_bet)
  round_over: not any(must_act(p) for p in players)
  least_raise: price + full_raise
  largest_raise:
    about: A bet of more than 60,000 is made only by going all in.
    is: stack if single_deal else min(all_chips, 60000)

  copies(rank, five): size(c for c in five if c.rank == rank)
  most_alike(five): max(copies(c.rank, five) for c in five)
  rank_count(five): size(distinct(c.rank for c in five))
  suited(five): all(c.suit == five[0].suit for c in five)
  ace_is_low(five): all(c.rank in [A, 2, 3, 4, 5] for c in five) and rank_count(five) == 5
  height(rank, five): 1 if rank == A and ace_is_low(five) else order(rank) + 2
  spread(five): max(order(c.rank) for c in five) - min(order(c.rank) for c in five)
  in_sequence(five): ace_is_low(five) or (rank_count(five) == 5 and spread(five) == 4)
  kinds: [high_card, one_pair, two_pair, three_of_a_kind, straight, flush, full_house,
          four_of_a_kind, straight_flush]
  heights(five):
    about: The ranks from the least telling to the most. A pair tells more than any single card.
    is: sorted(height(c.rank, five) for c in five by [copies(c.rank, five), height(c.rank, five)])
  as_number(digits): sum(digits[n] * [1, 15, 225, 3375, 50625, 759375][n] for n in 0..5)
  strength_of(five):
    about: The kind of hand decides, and then the most telling rank that differs.
    is: as_number(heights(five) + [index(kinds, kind(five))])
  best_five(player): max(five for five in subsets(player.hand + board, 5) by strength_of(five))

  # For advice. `promise` runs from 0 for nothing to 3 for a hand worth a stack.
  pocket_pair: me.hand[0].rank == me.hand[1].rank
  hits: size(b for b in board for c in me.hand if b.rank == c.rank)
  top_pair: any(c.rank == max(b.rank for b in board) for c in me.hand)
  pot_sized(percent): price + (pot + to_call) * percent // 100
  worth_a_call: to_call * 3 <= pot * promise or promise == 3

rules:
  kind(five):
    high_card: {is: high_card}
    one_pair: {when: rank_count(five) == 4, is: one_pair}
    two_pair: {when: rank_count(five) == 3, is: two_pair}
    three_of_a_kind: {when: rank_count(five) == 3 and most_alike(five) == 3, is: three_of_a_kind}
    straight: {about: An ace is high or low., when: in_sequence(five), is: straight}
    flush: {about: Five of one suit., when: suited(five), is: flush}
    full_house: {about: Three of a kind and a pair., when: rank_count(five) == 2, is: full_house}
    four_of_a_kind: {when: rank_count(five) == 2 and most_alike(five) == 4, is: four_of_a_kind}
    straight_flush: {when: suited(five) and in_sequence(five), is: straight_flush}
  may_raise:
    no_limit: {about: You may bet or raise as much as you have., is: true}
    not_reopened:
      about: Once you have acted, you may raise again only if the bet has gone up by a full raise.
      when: me.acted and price - me.bet < full_raise
      is: false
    no_rival:
      about: You may not raise when nobody could call more.
      when: deepest_rival(me) <= price
      is: false
    covered:
      about: You may not raise when calling takes all your chips.
      when: all_of(me) <= price
      is: false
  odd_chips(place, left_over):
    one_each:
      about: Chips that cannot be split go one each to the winners nearest the dealer's left.
      is: 1 if place < left_over else 0
  promise:
    nothing: {is: 0}
    high_cards: {when: not board and all(c.rank >= 9 for c in me.hand), is: 2}
    a_pair: {when: pocket_pair or hits > 0, is: 1 if board else 2}
    top_pair:
      when: top_pair or (pocket_pair and me.hand[0].rank >= J)
      is: 2
    monster:
      when: >
        hits >= (1 if pocket_pair else 2)
        or (not board and me.hand[0].rank >= K)
        or size(c for c in me.hand + board if c.suit == me.hand[1].suit) >= 5
      is: 3

procedures:
  put_in(player, amount):
    - add -amount to player.chips
    - add amount to player.bet
    - add amount to player.staked
    - add amount to pot
  raise_bet(amount):
    - set full_raise to max(full_raise, amount - price)
    - run put_in(me, amount - me.bet)
    - set me.acted to true
  open_round:
    about: A player against whom nobody can bet any more has nothing to say.
    do:
      - set full_raise to big_blind
      - for: p in players
        do: set p.acted to deepest_rival(p) <= p.bet
  close_round:
    about: The part of a bet that nobody has matched goes back.
    do:
      - let bettor = max(p for p in players by p.bet)
      - let unmatched = bettor.bet - max(p.bet for p in players if p != bettor)
      - if: unmatched > 0
        then:
          - say: "{bettor} takes back {unmatched}"
          - run put_in(bettor, -unmatched)
      - for: p in players
        do:
          - set p.bet to 0
          - set p.acted to true
  prepare:
    - while: dealer.chips == 0
      do: set dealer to left_of(dealer)
    - for: p in from_the_button if p.chips > 0
      do: deal 2 from stock to p.hand
    - let small = min(big_blind // 2, small_blind_seat.chips)
    - let big = min(big_blind, big_blind_seat.chips)
    - say: "The blinds are {small} from {small_blind_seat} and {big} from {big_blind_seat}"
    - run put_in(small_blind_seat, small)
    - run put_in(big_blind_seat, big)
    - run open_round
  share_pot(winners):
    about: >
      The winners share what the shortest of them put in, and as much from everyone else. What is
      left is a side pot.
    do:
      - let level = min(p.staked for p in winners)
      - let prize = sum(min(p.staked, level) for p in players)
      - for: p in players
        do: add -min(p.staked, level) to p.staked
      - add -prize to pot
      - for: p in winners
        do:
          - add prize // size(winners) to p.won
          - add odd_chips(index(winners, p), prize % size(winners)) to p.won
  score_deal:
    - if: size(contenders) == 1
      then:
        - say: Everyone else has folded
        - run share_pot(contenders)
      else:
        - say: The board is {board}
        - for: p in contenders
          do:
            - show p.hand
            - let five = best_five(p)
            - set shown to kind(five)
            - set p.strength to strength_of(five)
            - say: "{p} has {shown}: {five}"
        - while: pot > 0
          do:
            - let rivals = list(p for p in contenders if p.staked > 0)
            - let best = max(p.strength for p in rivals)
            - run share_pot(list(p for p in rivals if p.strength == best))
    - for: p in contenders if p.won > 0
      do:
        - say: "{p} wins {p.won}"
        - add p.won to p.chips
        - set p.won to 0

phases:
  new_deal:
    exits:
      all_in_for_the_blinds: {when: round_over, goto: next_cards}
      dealt: {goto: betting}

  betting:
    about: Check or bet. If there is a bet, call, raise or fold.
    first: left_of(dealer) if board else left_of(big_blind_seat)
    sits_out: not must_act(player)
    actions:
      fold:
        about: You may fold only when there is a bet to meet.
        when: to_call > 0
        say: "{me} folds"
        do: move me.hand to muck
      check:
        about: You may check only when there is no bet to meet.
        refusal: You may not check with {to_call} to call.
        when: to_call == 0
        say: "{me} checks"
        do: set me.acted to true
      call:
        about: You may call only when there is a bet to meet. It may take all your chips.
        when: to_call > 0
        say: "{me} calls {to_call}"
        advice: 1 if worth_a_call else -1
        do:
          - run put_in(me, to_call)
          - set me.acted to true
      raise_to:
        about: Bet, or raise, to a total for this round.
        refusal: You may not raise now.
        when: may_raise
        choose:
          amount:
            about: A bet is at least the big blind, and a raise at least the last bet or raise.
            from: least_raise..min(all_of(me), largest_raise)
            usual: [least_raise, pot_sized(50), pot_sized(100), pot_sized(200)]
        say: "{me} makes it {amount}"
        advice: 2 if amount == pot_sized(100) and promise >= (3 if price > big_blind else 2) else -1
        do: run raise_bet(amount)
      all_in:
        about: Bet all your chips, even if that is less than a full raise.
        refusal: You may not raise now.
        when: may_raise
        say: "{me} goes all in, for {all_of(me)}"
        advice: 2 if promise == 3 and all_of(me) < pot_sized(100) else -1
        do: run raise_bet(all_of(me))
    exits:
      round_over: {when: round_over or size(contenders) == 1, goto: next_cards}

  next_cards:
    about: >
      The flop is three shared cards, and the turn and the river are one each. When no more can be
      bet, all that are still to come are dealt.
    enter:
      - run close_round
      - while: size(contenders) > 1 and size(board) < 5 and round_over
        do:
          - deal 1 from stock to muck
          - deal (1 if board else 3) from stock to board
          - run open_round
    exits:
      hand_over: {when: round_over or size(contenders) == 1, goto: scoring}
      more_betting: {goto: betting}

ending:
  score: player.chips + player.staked - stack
  score_name: profit
  max_moves: 100000
  payoff:
    is: player.chips - stack
    min: -stack
    max: all_chips - stack

labels:
  all_in: {per: player, when: player.hand and player.chips == 0 and pot > 0, text: all in}
  folded: {per: player, when: not player.hand and player.chips > 0, text: folded}
  out: {per: player, when: not player.hand and player.chips == 0, text: out}
  to_call: {when: me == mover and must_act(me) and to_call > 0, text: "to call {to_call}"}

invariants:
  no_chip_is_lost: sum(p.chips for p in players) + pot == all_chips
  pot_is_the_stakes: pot == sum(p.staked for p in players)
  someone_can_win_every_chip: max(p.staked for p in contenders) == max(p.staked for p in players)

rulebook:
  aim:
    chips:
      text: >
        Win chips, by holding the best poker hand at the showdown, or by betting so that everyone
        else folds.
      covers: ending.score
  setup:
    chips:
      text: >
        Each player starts with {stack} chips. Choose a dealer. Shuffle, and deal two cards face
        down to each player who has chips.
      covers: [deal, chips, prepare]
    blinds:
      text: >
        The player on the dealer's left puts in the small blind, {big_blind // 2}, and the next
        player the big blind, {big_blind}. When only two are playing, the dealer puts in the small
        blind. A player who has too few chips puts in all that they have.
      covers: [prepare, small_blind_seat, big_blind_seat]
  turn:
    title: Betting
    rounds:
      text: >
        There are up to four rounds of betting. The first starts on the left of the big blind, and
        the blinds count as bets in it. Then shared cards are turned up: three (the flop), one (the
        turn) and one (the river), with a card put aside unseen before each. A round follows each,
        starting on the dealer's left.
      covers: [betting.first, next_cards, new_deal.all_in_for_the_blinds]
    moves:
      text: >
        In turn, clockwise, each player who has cards and chips does one of these:
      list:
        - Check, which costs nothing, only if there is no bet to meet.
        - Fold, and give up the hand, only if there is a bet to meet.
        - >
          Call, by matching the highest bet of this round, or with all their chips if they have
          fewer. In the first round the whole big blind must be matched, even if it was put in
          short, unless no rival has that much.
        - >
          Bet or raise. A first bet is at least the big blind. A raise must add a full raise: at
          least the largest bet or raise of this round, and at least the big blind.
        - Go all in, with all their chips, even if that is less than a full raise.
      covers: [betting.fold, betting.check, betting.call, betting.raise_to, betting.all_in]
    limits:
      text: >
        Once you have acted in a round, you may raise again, or go all in for more than a call, only
        if the bet has since gone up by a full raise in all. Nobody may raise when no rival could
        put in more than the present bet.
      covers: may_raise
    largest:
      when: not single_deal and all_chips > largest_raise
      text: A total of more than {largest_raise} in one round can be bet only by going all in.
      covers: largest_raise
    over:
      text: >
        A round is over when everyone who can still bet has acted and has matched the highest bet.
        So the big blind gets a turn even if nobody raised. Any part of a bet that nobody matched
        goes back. If no more betting is possible, the remaining shared cards are turned up at once.
      covers: [betting.sits_out, betting.round_over, open_round, close_round]
  hands:
    title: The hands
    kinds:
      text: >
        Your hand is the best five of your two cards and the five shared ones. From the lowest kind
        to the highest:
      list:
        - "High card: none of the kinds below."
        - "One pair: two cards of one rank."
        - Two pair.
        - Three of a kind.
        - >
          Straight: five ranks in a row. An ace may be high, or low in A, 2, 3, 4, 5, which is the
          lowest straight.
        - "Flush: five cards of one suit."
        - "Full house: three of a kind and a pair."
        - Four of a kind.
        - "Straight flush: a straight in one suit."
      covers: [kind, kinds, best_five]
    ties:
      text: >
        Between hands of one kind, compare the ranks of the four, the three or the pairs first, the
        larger group and then the higher one first, and then the other cards from the highest down.
        From low to high the ranks are {ranks}. Suits never break a tie.
      covers: [strength_of, heights]
  scoring:
    title: Winning the pot
    showdown:
      text: >
        If all but one have folded, that player takes the pot without showing. Otherwise, after the
        last round, all who have not folded show their cards, and the best hand takes it. Equal
        hands split it.
      covers: [scoring, score_deal]
    side_pots:
      text: >
        You can win from each player only as much as you put in yourself. What is left is a side
        pot, which goes in the same way to the best hand among those who put in more.
      covers: share_pot
    odd_chips: {quote: odd_chips}
  end:
    next_deal: >
      Chips carry over from hand to hand. A player who has none is out. After each hand the deal
      passes left, to the next player who is still in. The blinds never rise.
    hands:
      when: not single_deal
      text: The match ends after hand number {hands}, or sooner if one player has all the chips.
      covers: match_over
    winner:
      text: >
        Your score is the chips that you have won or lost. The most chips win, and ties share the
        win.
      covers: ending
  reference:
    blinds:
      text: >
        Blinds {big_blind // 2} and {big_blind}. Bet before the flop, then after the flop, the turn
        and the river.
      covers: [prepare, next_cards]
    raise:
      text: Raise by at least the largest bet or raise of the round, or go all in.
      covers: [betting.raise_to, betting.all_in]
    hands:
      text: >
        Low to high: high card, pair, two pair, three of a kind, straight, flush, full house, four
        of a kind, straight flush.
      covers: [kind, kinds]

examples:
  the player after the big blind opens, and the big blind may still raise:
    players: 3
    refused: {check: when, raise_to 199: amount}
    play: [call, call, raise_to 200]
    expect: ["me == players[2]", pot == 400, not board]
  with two players the dealer posts the small blind, and is first only before the flop:
    players: 2
    play: [call, check]
    expect: ["dealer == players[1]", "me == players[0]", size(board) == 3]
  a raise is at least the last raise:
    players: 3
    play: [raise_to 350]
    expect: [least_raise == 600]
  an uncalled bet goes back, and the button moves on:
    players: 3
    play: [raise_to 5000, fold, fold]
    scores: [-50, -100, 150]
    expect: ["dealer == players[0]", "me == players[0]"]
  a short all-in does not reopen the betting:
    players: 3
    given: &river
      phase: betting
      player: 0
      zones:
        board: [2C, 7D, 9H, JS, KD]
        hand.0: [3C, 4D]
        hand.1: [AC, AD]
        hand.2: [QC, QD]
      rest: stock
      vars: {chips.0: 1000, chips.1: 150, chips.2: 600}
    play: [raise_to 100, all_in, call]
    then_moves_are: [fold, call]
  short all-ins that add up to a full raise reopen it:
    players: 4
    given:
      phase: betting
      player: 0
      zones:
        board: [2C, 7D, 9H]
        hand.0: [3C, 4D]
        hand.1: [AC, AD]
        hand.2: [QC, QD]
        hand.3: [5S, 6S]
      rest: stock
      vars: {chips.1: 150, chips.2: 200}
    play: [raise_to 100, all_in, all_in, call, raise_to 300]
  the best hand wins only as much from each as it put in, and the next takes the side pot:
    players: 3
    options: {single_deal: true}
    given: *river
    play: [all_in, call, call]
    expect: ["players[0].chips == 400", "players[1].chips == 450", "players[2].chips == 900"]
  a player without chips is dealt out, and the last two play heads-up:
    players: 3
    given:
      <<: *river
      vars: {chips.0: 150, chips.1: 1000, chips.2: 600}
    play: [all_in, call, call]
    expect: ["not players[0].hand", "dealer == players[1]", "players[1].bet == 50"]
  the whole big blind must be called even if it was posted short:
    players: 3
    given:
      <<: *river
      zones: {hand.0: [3C, 4D], hand.1: [AC, AD], hand.2: [QC, QD]}
      player: 2
      vars: {bet.0: 50, bet.1: 30, chips.1: 0}
    play: [call]
    expect: ["players[2].bet == 100"]
  chips that come back give no further turn:
    players: 3
    options: {single_deal: true}
    given:
      <<: *river
      zones: {hand.0: [3C, 4D], hand.1: [AC, AD], hand.2: [QC, QD]}
      player: 2
      vars: {bet.0: 10, staked.0: 10, chips.0: 0, bet.1: 90, staked.1: 90, chips.1: 0, pot: 100}
    play: [fold]
    over: true
  odd chips go one each from the dealer's left:
    players: 4
    options: {single_deal: true}
    given:
      phase: betting
      player: 0
      zones:
        board: [10C, JD, QH, KS, AD]
        hand.0: [2C, 3D]
        hand.1: [2D, 3H]
        hand.2: [2H, 3S]
        hand.3: [2S, 3C]
      rest: stock
    play: [raise_to 101, raise_to 202, call, call, fold]
    scores: [-101, 34, 34, 33]
  an ace may be low, which is the lowest straight:
    players: 3
    options: {single_deal: true}
    given:
      phase: betting
      player: 0
      zones: {board: [2C, 3D, 4H, 5S, KD], hand.0: [AC, AD], hand.1: [6C, 9D], hand.2: [KC, KH]}
      rest: stock
    play: [all_in, call, call]
    winners: [1]
    expect: ["kind(best_five(players[0])) == straight"]
  the hands in their order:
    expect:
      - kind([AS, KS, QS, JS, 10S]) == straight_flush
      - kind([9S, 9H, 9D, 9C, 2S]) == four_of_a_kind
      - kind([9S, 9H, 9D, 2C, 2S]) == full_house
      - kind([AS, 9S, 7S, 4S, 2S]) == flush
      - kind([QS, KH, AD, 2C, 3S]) == high_card
