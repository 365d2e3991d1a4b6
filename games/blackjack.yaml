rulekit: 1
extends: standard-pack
name: Blackjack
about: >
  Come closer to 21 than the dealer, without going over. Each player bets against the house, and
  whoever is ahead after ten rounds wins. These are common American casino rules: six packs, a
  dealer who peeks and stands on every 17, doubling on any two cards, and 3 to 2 for a blackjack.
players: {min: 1, max: 7, default: 2}

options:
  rounds: {default: 10, min: 1, max: 1000, about: How many rounds are played.}
  single_deal: {default: false, about: Play one round.}
  packs: {default: 6, min: 1, max: 8, about: How many packs are in the shoe.}
  penetration:
    default: 0
    min: 0
    max: 80
    about: The percentage of the shoe that is dealt before it is shuffled again.
  max_bet: {default: 50, min: 10, max: 500, about: The largest bet.}
  blackjack_pays:
    default: three_to_two
    choices: [three_to_two, six_to_five, even_money]
    about: What a blackjack wins.
  hits_soft_17: {default: false, about: The dealer draws to a soft 17.}
  peek: {default: true, about: The dealer looks for a blackjack before anyone plays.}
  insurance: {default: true, about: Players may insure against the dealer's ace.}
  surrender: {default: false, about: A player may give up their first two cards for half the bet.}
  doubling:
    default: any_total
    choices: [any_total, nine_to_eleven, ten_or_eleven]
    about: The totals on which a player may double.
  double_after_split: {default: true, about: A split hand may be doubled.}
  max_hands: {default: 4, min: 1, max: 4, about: The most hands that a player may split into.}
  resplit_aces: {default: false, about: Split aces may be split again.}
  hit_split_aces: {default: false, about: Split aces may draw more than one card.}

require:
  enough_cards:
    about: One pack serves at most three players.
    is: size(players) <= 3 * packs
  late_surrender:
    about: A player surrenders only after the dealer has peeked.
    is: peek or not surrender

deck:
  pack: {copies: packs}

zones:
  shoe: {seen_by: nobody, restock: spent}
  spent: {seen_by: all, layout: aside, about: The cards of earlier rounds.}
  dealer: {seen_by: all, layout: row, about: The dealer's hand.}
  hand: {per: [player, max_hands], seen_by: all, layout: fan}

deal: {from: shoe}

vars:
  winnings: {per: player, start: 0, min: -most_at_stake, max: most_at_stake}
  stake: {per: [player, max_hands], start: 0, min: 0, max: 2 * max_bet, layout: aside}
  insured: {per: player, start: 0, min: 0, max: max_bet // 2, about: The stake on insurance.}
  surrendered: {per: player, start: false}
  played: {per: player, start: 0, min: 0, max: max_hands, layout: aside, about: Hands finished.}
  deals: {start: 0, min: 0, max: rounds, layout: aside, about: Rounds settled.}

define:
  last_round: 1 if single_deal else rounds
  most_at_stake: last_round * max_bet * (2 * max_hands + 1)
  pips(card): 1 if card.rank == A else number(card.rank) or 10
  hard(cards): sum(pips(c) for c in cards)
  soft(cards): hard(cards) <= 11 and any(c.rank == A for c in cards)
  total(cards): hard(cards) + (10 if soft(cards) else 0)
  hands(player): size(held for held in player.hand if held)
  playing(player): player.played < hands(player)
  in_play: me.hand[me.played]
  natural(player): hands(player) == 1 and size(player.hand[0]) == 2 and total(player.hand[0]) == 21
  dealer_natural: size(dealer) == 2 and total(dealer) == 21
  showing: total(face_up(dealer))
  dealer_draws: total(dealer) < 17 or hits_soft_17 and total(dealer) == 17 and soft(dealer)
  contested(player): >
    not player.surrendered and not natural(player)
    and any(held and total(held) <= 21 for held in player.hand)
  split_ace: hands(me) > 1 and in_play[0].rank == A
  may_draw: hit_split_aces or not split_ace
  may_split: >
    size(in_play) == 2 and pips(in_play[0]) == pips(in_play[1]) and hands(me) < max_hands
    and (resplit_aces or not split_ace)
  may_double: >
    size(in_play) == 2 and may_draw and (double_after_split or hands(me) == 1)
    and (doubling == any_total or total(in_play) in (9 if doubling == nine_to_eleven else 10)..11)
  bonus(stake): >
    stake * 3 // 2 if blackjack_pays == three_to_two
    else stake * 6 // 5 if blackjack_pays == six_to_five else stake
  # For advice: basic strategy, for four packs or more. The dealer's ace shows 11.
  may_lose_all: not peek and showing >= 10
  may_split_eights: may_split and pips(in_play.top) == 8

rules:
  outcome(player, held, stake):
    lower: {about: A lower total than the dealer's loses the stake., is: -stake}
    push: {about: An equal total keeps it., when: total(held) == total(dealer), is: 0}
    higher:
      about: A higher total wins as much again, as does any hand if the dealer is bust.
      when: total(held) > total(dealer) or total(dealer) > 21
      is: stake
    bust: {about: "A bust hand loses, whatever the dealer has.", when: total(held) > 21, is: -stake}
    dealer_blackjack:
      about: The dealer's blackjack beats any other 21.
      when: dealer_natural
      is: -stake
    blackjack:
      about: A player's blackjack wins a bonus, unless the dealer has one too, which is a tie.
      when: natural(player)
      is: 0 if dealer_natural else bonus(stake)
    surrender:
      about: A surrendered hand loses half the stake.
      when: surrender and player.surrendered
      is: -(stake // 2)
  should_stand(n):
    hard: {is: n >= 17 or n >= 13 and showing <= 6 or n == 12 and showing in 4..6}
    soft: {when: soft(in_play), is: n >= 19 or n == 18 and showing <= 8}
  should_double(n):
    nine: {is: n == 9 and showing in 3..6}
    ten: {when: n == 10, is: showing <= 9}
    eleven: {when: n == 11, is: not may_lose_all and (showing <= 10 or hits_soft_17)}
    soft:
      when: soft(in_play)
      is: >
        n in 13..14 and showing in 5..6 or n in 15..16 and showing in 4..6
        or n in 17..18 and showing in 3..6
        or hits_soft_17 and (n == 18 and showing == 2 or n == 19 and showing == 6)
  should_split(n):
    never: {is: false}
    aces: {when: n == 1, is: peek or showing <= 10}
    low: {when: n in 2..3, is: showing in (2 if double_after_split else 4)..7}
    fours: {when: n == 4, is: double_after_split and showing in 5..6}
    sixes: {when: n == 6, is: showing in (2 if double_after_split else 3)..6}
    sevens: {when: n == 7, is: showing <= 7}
    eights: {when: n == 8, is: not may_lose_all}
    nines: {when: n == 9, is: showing <= 9 and showing != 7}
  should_surrender(n):
    stiff: {is: n == 16 and showing >= 9 and not may_split_eights or n == 15 and showing == 10}
    ace: {when: showing == 11 and hits_soft_17, is: n in 15..17}
    soft: {when: soft(in_play), is: false}

procedures:
  carry_on:
    about: Passes over the hands that leave no choice, and gives each split card its second.
    do:
      - while: >
          playing(me)
          and (size(in_play) == 1 or total(in_play) >= 21 or not may_draw and not may_split)
        do:
          - if: size(in_play) == 1
            then: deal 1 from shoe to in_play
            else: add 1 to me.played
      - if: playing(me)
        then: keep turn
  take_a_card:
    - deal 1 from shoe to in_play
    - if: total(in_play) > 21
      then: {say: "{me} is bust, with {total(in_play)}"}
  dealer_plays:
    - say: The dealer turns up {dealer.top}
    - turn dealer.top face up
    - while: dealer_draws and any(contested(p) for p in players)
      do: deal 1 from shoe to dealer
    - if: size(dealer) == 2 and showing == 21
      then: {say: The dealer has blackjack}
      else: run announce_dealer
  announce_dealer:
    commentary: true
    do:
      - if: showing > 21
        then: {say: "The dealer is bust, with {showing}"}
        else: {say: "The dealer has {showing}"}
  settle(player):
    - let before = player.winnings
    - for: n in 0..max_hands - 1 if player.hand[n]
      do: add outcome(player, player.hand[n], player.stake[n]) to player.winnings
    - add (2 if dealer_natural else -1) * player.insured to player.winnings
    - run announce_result(player, player.winnings - before)
  announce_result(player, gain):
    commentary: true
    do:
      - if: gain > 0
        then: {say: "{player} wins {gain}"}
      - if: gain < 0
        then: {say: "{player} loses {-gain}"}
      - if: gain == 0
        then: {say: "{player} breaks even"}
  clear_table:
    - for: p in players
      do:
        - set p.played to 0
        - set p.insured to 0
        - set p.surrendered to false
        - for: n in 0..max_hands - 1
          do: set p.stake[n] to 0
    - if: 100 * size(shoe) <= (100 - penetration) * 52 * packs
      then: redeal
      else: move dealer + [c for p in players for held in p.hand for c in held] to spent

phases:
  betting:
    about: Place your bet.
    first: players[0]
    actions:
      bet:
        about: Bet a multiple of 10.
        choose:
          amount:
            from: list(10 * n for n in 1..max_bet // 10)
            refusal: Bet a multiple of 10, from 10 to {max_bet}.
            usual: [10, 20, 50, max_bet]
        say: "{me} bets {amount}"
        advice: -amount
        do: set me.stake[0] to amount
    exits:
      placed: {when: turns == size(players), goto: dealing}
  dealing:
    enter:
      - for: p in players
        do:
          - say: "{p} gets {reversed(take_last(shoe, 2))}"
          - deal 2 from shoe to p.hand[0]
          - if: natural(p)
            then:
              - say: "{p} has blackjack"
              - set p.played to 1
      - say: The dealer shows {shoe.top}
      - deal 1 from shoe to dealer
      - deal 1 from shoe to dealer face down
    exits:
      ace_up: {when: insurance and showing == 11, goto: insuring}
      dealt: {goto: peeking}
  insuring:
    about: The dealer shows an ace. You may bet that it is a blackjack.
    first: players[0]
    actions:
      insure:
        about: Stake half your bet, at 2 to 1, that the dealer has blackjack.
        say: "{me} takes insurance"
        advice: -1
        do: set me.insured to me.stake[0] // 2
      no_insurance:
        about: Play on without insurance.
        say: "{me} declines insurance"
    exits:
      decided: {when: turns == size(players), goto: peeking}
  peeking:
    enter:
      - if: peek and showing >= 10
        then: {say: The dealer peeks at the hole card}
    exits:
      blackjack: {when: peek and dealer_natural, goto: settling}
      nobody_to_play: {when: not any(playing(p) for p in players), goto: settling}
      play_on: {goto: play}
  play:
    about: Draw towards 21, or stand.
    first: players[0]
    sits_out: not playing(player)
    actions:
      hit:
        about: "Hit: take another card."
        when: may_draw
        refusal: A split ace gets only one card.
        do:
          - run take_a_card
          - run carry_on
      stand:
        about: "Stand: take no more cards."
        say: "{me} stands on {total(in_play)}"
        advice: 1 if should_stand(total(in_play)) else -1
        do:
          - add 1 to me.played
          - run carry_on
      double:
        about: "Double: on two cards, double your stake and take exactly one more."
        when: may_double
        refusal: You may double only a hand of two cards, and only where the house allows it.
        advice: 2 if should_double(total(in_play)) else -2
        do:
          - add me.stake[me.played] to me.stake[me.played]
          - run take_a_card
          - add 1 to me.played
          - run carry_on
      split:
        about: "Split: play two cards of equal value as two hands, with your bet on each."
        when: may_split
        refusal: >
          You may split only two cards of equal value, into at most {max_hands} hands, and aces
          only as often as the house allows.
        advice: 3 if should_split(pips(in_play.top)) else -2
        do:
          - set me.stake[hands(me)] to me.stake[me.played]
          - move in_play.top to me.hand[hands(me)]
          - run carry_on
      surrender:
        about: "Surrender: give up your first two cards, and lose only half your bet."
        when: surrender and hands(me) == 1 and size(in_play) == 2
        refusal: You may surrender only your first two cards, and only where the house allows it.
        say: "{me} gives up half the bet"
        advice: 4 if should_surrender(total(in_play)) else -2
        do:
          - set me.surrendered to true
          - add 1 to me.played
    exits:
      all_played: {when: not any(playing(p) for p in players), goto: settling}
  settling:
    enter:
      - run dealer_plays
      - for: p in players
        do: run settle(p)
      - add 1 to deals
    exits:
      play_on: {goto: new_round}
  new_round:
    starts_deal: true
    enter: run clear_table
    exits:
      cleared: {goto: betting}

ending:
  when: deals == last_round
  score: player.winnings
  score_name: chips
  winner: player.winnings > 0
  max_moves: last_round * size(players) * (2 + 21 * max_hands)
  payoff: {is: player.winnings, min: -most_at_stake, max: most_at_stake}

labels:
  hard_hand: {zone: hand, when: zone and not soft(zone), text: "{total(zone)}"}
  soft_hand: {zone: hand, when: soft(zone), text: "soft {total(zone)}"}
  in_play:
    zone: hand
    about: The hand that is being played.
    when: >
      player == mover and hands(player) > 1 and playing(player)
      and zone == player.hand[player.played]
    text: to play
  dealer: {zone: dealer, when: dealer, text: "{showing}"}
  staked:
    per: player
    when: player.stake[0] > 0
    text: bet {sum(player.stake[n] for n in 0..max_hands - 1)}
  round: {when: 1 < last_round and deals < last_round, text: "round {deals + 1} of {last_round}"}

invariants:
  hole_card_stays_down: not dealer or deals == last_round or size(face_down(dealer)) == 1
  every_hand_has_a_stake: >
    all(p.stake[n] > 0 for p in players for n in 0..max_hands - 1 if p.hand[n])

rulebook:
  aim:
    beat:
      text: >
        Win chips from the house, by holding a higher total than the dealer without going over 21.
        The dealer is no player, and has no choices.
    totals:
      text: >
        A jack, queen or king counts 10, and other cards their number. An ace counts 11 if that does
        not pass 21, and the total is then soft; otherwise it counts 1. An ace and a 10 or a court
        card as your first two cards are a blackjack.
      covers: [total, natural]
  setup:
    deal:
      text: >
        Each player bets a multiple of 10, up to {max_bet}, and is dealt two cards face up. The
        dealer takes one card face up, and a hole card face down.
      covers: [deal, betting, dealing]
    insurance:
      when: insurance
      text: >
        If the dealer shows an ace, each player may stake half their bet as insurance. It wins 2 to
        1 if the dealer has blackjack, and is lost if not.
      covers: insuring
    peek:
      when: peek
      text: >
        If the dealer shows an ace or a card worth 10, the dealer peeks at the hole card. A
        blackjack ends the round at once.
      covers: peeking
    no_peek:
      when: not peek
      text: The dealer does not peek, so a blackjack also wins the stakes of doubles and splits.
      covers: peeking
  turn:
    choices:
      text: >
        From seat 0, each player plays out their hand. It is finished when you stand, reach 21, or
        go over 21, which is bust. Until then you may:
      quote: [play.hit, play.stand, play.double, play.split, play.surrender]
      covers: [play, carry_on, take_a_card]
    splits:
      when: max_hands > 1
      text: >
        Each split hand gets a second card, and is played in its turn. You may have up to
        {max_hands} hands. An ace and a 10 after a split are 21, but no blackjack.
      covers: may_split
    split_aces:
      when: max_hands > 1 and not hit_split_aces
      text: A split ace gets only that one card.
      covers: may_draw
    dealer:
      text: >
        Then the dealer turns up the hole card and, if any hand is left to beat, draws until the
        total is 17 or more.
      covers: dealer_plays
    hard_17: {when: not hits_soft_17, text: The dealer stands on a soft 17., covers: dealer_draws}
    soft_17: {when: hits_soft_17, text: The dealer also draws to a soft 17., covers: dealer_draws}
  scoring:
    hands:
      text: "Each hand is settled on its own:"
      quote: outcome
      covers: [settle, settling]
    bonus:
      text: A blackjack wins {bonus(10)} for every 10 that were bet.
      covers: bonus
  end:
    shuffle:
      when: penetration == 0 and last_round > 1
      text: All the cards are shuffled after every round.
      covers: new_round
    shoe:
      when: penetration > 0 and last_round > 1
      text: >
        Played cards are put aside. All are shuffled after the round in which {penetration}% of the
        shoe has been dealt.
      covers: new_round
    one_round: {when: last_round == 1, text: Only one round is played., covers: new_round}
    winners:
      text: After round {last_round}, every player who is ahead has beaten the house, and wins.
      covers: ending
  reference:
    play:
      text: Hit, stand, double on two cards, or split a pair. Over 21 is bust.
      covers: play
    dealer:
      text: The dealer draws to 17. A win pays 10 for 10, and a blackjack {bonus(10)}.
      covers: [dealer_plays, outcome]

examples:
  a blackjack wins three to two:
    players: 1
    options: {single_deal: true}
    given: {zones: {shoe: [9D, 10S, KH, AS]}, rest: shoe}
    play: [bet 20]
    scores: [30]
  two blackjacks tie:
    players: 1
    options: {single_deal: true}
    given: {zones: {shoe: [AD, 10S, KH, AS]}, rest: shoe}
    play: [bet 20]
    scores: [0]
  insurance makes up for the dealer's blackjack:
    options: {single_deal: true}
    given: {zones: {shoe: [KD, AS, 6C, 5C, 6H, 5H]}, rest: shoe}
    play: [bet 20, bet 20, insure, no_insurance]
    scores: [0, -20]
  the hole card stays down while the players choose:
    players: 1
    given: {zones: {shoe: [9D, AS, 8H, 8S]}, rest: shoe}
    play: [bet 10, insure]
    then_moves_are: [hit, stand, double, split]
    expect: dealer.top.face_down
  a bust hand loses even if the dealer goes bust too:
    options: {single_deal: true}
    given: {zones: {shoe: [KC, KD, 6D, 10S, 2C, 10C, 2H, 10H]}, rest: shoe}
    play: [bet 10, bet 10, hit, stand]
    scores: [-10, 10]
    winners: [1]
  a split hand may be doubled:
    players: 1
    options: {single_deal: true}
    given: {zones: {shoe: [10C, 9C, 3C, 8D, 10S, 8H, 8S]}, rest: shoe}
    play: [bet 10, split, double, stand]
    scores: [20]
  split aces get one card each, and make no blackjack:
    players: 1
    options: {single_deal: true}
    given: {zones: {shoe: [AC, KC, 8D, 9S, AH, AS]}, rest: shoe}
    play: [bet 10, split]
    scores: [0]
  unless they may be split again:
    players: 1
    options: {resplit_aces: true}
    given: {zones: {shoe: [AC, 8D, 9S, AH, AS]}, rest: shoe}
    play: [bet 10, split]
    then_moves_are: [stand, split]
  the dealer stands on a soft 17:
    players: 1
    options: {single_deal: true}
    given: &soft {zones: {shoe: [4C, AD, 6S, 8H, 10S]}, rest: shoe}
    play: [bet 10, stand]
    scores: [10]
  unless the house says otherwise:
    players: 1
    options: {single_deal: true, hits_soft_17: true}
    given: *soft
    play: [bet 10, stand]
    scores: [-10]
  surrender saves half the bet:
    players: 1
    options: {single_deal: true, surrender: true}
    given: *soft
    play: [bet 30, surrender]
    scores: [-15]
  without a peek a doubled stake is lost to a blackjack:
    players: 1
    options: {single_deal: true, peek: false}
    given: {zones: {shoe: [KC, AD, 10S, 6H, 5S]}, rest: shoe}
    play: [bet 10, double]
    scores: [-20]
  a shoe is dealt on until its cut:
    players: 1
    options: {penetration: 75}
    given: *soft
    play: [bet 10, stand]
    expect: size(spent) == 4 and shoe.top == 4C
