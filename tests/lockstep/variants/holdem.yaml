rulekit: 1
extends: holdem
about: One hand with uneven stacks, and with pokerkit's four departures; see docs/pokerkit.md.

options:
  single_deal: true

vars:
  bought: {per: player, start: 0}
  largest_step: {start: 0, about: "The largest raise of this round, even if it is short."}
  reopened_at: {start: 0, about: The bet after the last raise of that size.}
  short_steps: {start: 0, about: Short all-ins since they last added up to that size.}

define:
  price: highest_bet

rules:
  may_raise:
    short_first_all_in_reopens:
      before: no_rival
      when: largest_step < big_blind and to_call >= largest_step
      is: true
    further_short_all_in_closes_again:
      before: no_rival
      when: to_call >= largest_step and short_steps > 0 and me.acted and me.bet >= reopened_at
      is: false
  odd_chips:
    one_each: {is: left_over if place == 0 else 0}

effects:
  round_opens:
    after: open_round
    do: [set largest_step to 0, set reopened_at to 0, set short_steps to 0]
  bet_rises:
    after: raise_bet
    do:
      - let step = amount - max(p.bet for p in players if p != me)
      - if: step >= largest_step
        then: [set largest_step to step, set reopened_at to amount]
      - add step to short_steps
      - if: me.chips > 0 or short_steps >= largest_step
        then: set short_steps to 0

phases:
  buy_in:
    before: new_deal
    enter:
      - pick button from players
      - set dealer to button
      - for: p in players
        do:
          - pick depth from [0, 1, 2, 4, 4, 10, 10, 200, 200]
          - pick thousandths from 1..1000
          - set p.bought to max(thousandths * depth // 10, 1 if p.seat < 2 else 0)
          - set p.chips to p.bought
      - goto new_deal

invariants:
  no_chip_is_lost: sum(p.chips for p in players) + pot == sum(p.bought for p in players)
