"""Rule files whose moves pause, and seeded play in which any actor may move next."""

from random import Random

from rulekit.saves.move_log import log_entry

# It has every kind of question, `later`, and sets both as moves and as answers.
KITCHEN = """\
rulekit: 1
players: 3
ranks: [1, 2, 3, 4, 5]
suits: [C, D, H]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
  down: {per: player, seen_by: owner}
deal: {from: stock, each_player: {hand: 4}}
vars:
  points: {per: player, start: 0}
  depth: {start: 0}
answers:
  pay:
    choose: {card: me.hand}
    do: move card to mover.hand
  bid(most):
    choose: {n: 0..most}
    do: set me.points to me.points + n
  block(card):
    choose: {mine: me.hand}
    require: {same: mine.rank == card.rank}
    do:
      - move mine to pile
      - later invite others to block(mine)
  dump:
    choose:
      cards: {some: 1..2, from: me.hand}
    do: move cards to pile
procedures:
  tick(n):
    - set depth to n
    - if: n < 3
      then: later run tick(n + 1)
phases:
  play:
    enter: ask players together to bid(2)
    turn_start:
      - deal 1 from stock to me.hand
      - if: size(me.hand) > 5
        then: ask me to dump
    actions:
      collect:
        do:
          - ask others to pay
          - set me.points to me.points - 1
      auction:
        choose: {top: 1..3}
        do:
          - for: r in 1..2
            do: ask players together to bid(top + r)
          - skip 1
      lay:
        choose: {card: me.hand}
        do:
          - move card to pile
          - invite: others to block(card)
            else: set me.points to me.points + 5
      count:
        do: run tick(0)
      meld:
        choose:
          cards: {some: 2..3, from: me.hand}
        require: {suited: "all(c.suit == cards[0].suit for c in cards)"}
        advice: size(cards)
        do:
          - move cards to pile
          - ask next to pay or dump
      recycle:
        when: pile
        do:
          - move pile to stock
          - shuffle stock
ending: {max_moves: 60, when: "any(p.points > 40 for p in players)", score: player.points}
"""

CUT_IN = """\
rulekit: 1
extends: four-burns
about: Anyone may cut in to complete four of a kind.
define:
  needed: 4 - size(n for n in 1..3 if size(pile) >= n
    and all(c.rank == pile.top.rank for c in take_last(pile, n)))
answers:
  cut_in:
    when: pile and size(of_rank(pile.top.rank)) >= needed
    do:
      - run lay(take(of_rank(pile.top.rank), needed))
      - give turn to next
effects:
  cutting:
    after: lay
    do: later invite others to cut_in
"""

# Several seats pick sets at once, and an invitation may close on a set that is half picked.
RIVAL_SETS = KITCHEN.replace(
    "players together to bid(top + r)", "players together to dump"
).replace("others to block(card)", "others to block(card) or dump")


def play_any_actor(state, seed, most=200):
    """Makes random moves in `state`, and yields the log's entry after each."""
    random = Random(seed)
    for _ in range(most):
        if state.over:
            return
        seat = random.choice(state.actors)
        move = random.choice(state.view(seat).moves())
        entry = log_entry(state, move, seat)
        state.apply(move, seat=seat)
        yield entry
