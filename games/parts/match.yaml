rulekit: 1
about: >
  A match of several deals, with the deal passing to the left. A game supplies the procedures
  `prepare` and `score_deal`, the definition `match_over`, an exit from `new_deal`, and a way
  into `scoring`.

options:
  single_deal: {default: false, about: Play one deal instead of a match.}

vars:
  points: {per: player, start: 0}
  dealer: {type: player, start: size(players) - 1}
  deals: {start: 0, min: 0, layout: aside, about: How many deals have been scored.}

phases:
  new_deal:
    starts_deal: true
    enter:
      - if: deals > 0
        then:
          - set dealer to left_of(dealer)
          - redeal
      - run prepare

  scoring:
    enter:
      - run score_deal
      - add 1 to deals
    exits:
      play_on: {goto: new_deal}

ending:
  when: deals > 0 and (single_deal or match_over)
  score: player.points

rulebook:
  end:
    next_deal:
      when: not single_deal
      text: >
        Points add up from deal to deal. After each, the deal passes to the left, and all the cards
        are shuffled and dealt again.
      covers: new_deal.enter
    single_deal:
      when: single_deal
      text: Only one deal is played.
      covers: new_deal.enter
