rulekit: 1
extends: cquence
name: Card C-Quence where the winner scores
about: Going out scores 25, plus 5 for each rival stockpile card. The first to the target wins.
options:
  target: {default: 500, max: 2000, about: The total that wins the match.}
define:
  round_points(team): 25 + 5 * sum(stock_left(t) for t in teams) if stock_left(team) == 0 else 0
ending:
  about: >
    Going out scores 25, plus 5 for each rival stockpile card. Nobody scores a blocked round. The
    first to reach the target wins.
  winner: highest

rulebook:
  aim:
    out: >
      Empty your stockpile before anyone else, by playing its cards onto the community piles in the
      middle. That scores points, and the first to {target} wins the match.
  scoring:
    points: >
      Whoever went out scores 25, and 5 more for each card left in the rivals' stockpiles. Nobody
      else scores, and nobody scores a blocked round.
    going_out:
      example: going out scores for every rival card, and 500 wins
  end:
    winner: >
      When a total is {target} or more after a round, the match is over, and the highest total wins.
  reference:
    points: Going out scores 25, plus 5 for each rival stockpile card. The first to {target} wins.

examples:
  going out scores for every rival card, and 500 wins:
    players: 3
    given:
      vars: {points.0: 460, points.1: 499}
      zones: {hand.0: [3H], stock.0: [1H], stock.1: [5H, 5H], stock.2: [5S]}
      rest: draw
    play: [from_stock 0 0]
    finished: true
    scores: [500, 499, 0]
    winners: [0]
  nobody scores a blocked round:
    players: 2
    given:
      zones: {stock.0: [5H, 5H]}
      rest: stock.1
    play: [pass, pass]
    expect:
      - round == 1 and all(t.points == 0 for t in teams)

clashes:
  a team scores both stockpiles:
    with: cquence-teams
    about: A team scores once, for both rival stockpiles, when both of its own are empty.
