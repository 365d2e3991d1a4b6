rulekit: 1
extends: gin-rummy
about: Gin Rummy as OpenSpiel 2.0.2 plays it.

vars:
  last_upcard: {type: card, about: The top discard when this turn began.}
  repeats: {start: 0, about: How many turns in a row have left the same card on top.}
  upcards_taken: {start: 0}
  laid_off: {per: [rank, suit], start: false}

define:
  meld_sizes: 3..5
  undercut: lead < 0
  within_reach(card, cards):
    about: A run takes no more than two lay-offs at each end.
    is: any(span([c, card]) <= 3 and not laid_off[c.rank][c.suit] for c in cards)
  takers(card): list(m for m in knocker.meld if m and is_meld(m + [card]) and within_reach(card, m))

effects:
  noted:
    after: lay_off
    do: set laid_off[card.rank][card.suit] to true
  repeated:
    about: The deal is void when both players in turn put back the card that they took.
    after: discard
    do:
      - set repeats to repeats + 1 if card == last_upcard else 0
      - set last_upcard to card
      - if: repeats == 2
        then: goto scoring
  first_upcard:
    after: prepare
    do: set last_upcard to discards.top
  fiftieth_upcard:
    about: The deal is void when the discards have been drawn from fifty times.
    after: drawing.take
    do:
      - add 1 to upcards_taken
      - if: upcards_taken == 50
        then: goto scoring

phases:
  discarding:
    actions:
      discard: {require: {not_straight_back: remove}}
      knock: {require: {not_straight_back: remove}}
  wall:
    actions:
      take:
        when: >
          any(count(me.hand + [discards.top] - [c]) <= knock_limit for c in me.hand + [discards.top])
