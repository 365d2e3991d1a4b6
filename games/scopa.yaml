rulekit: 1
extends: [standard-pack, match]
name: Scopa
about: >
  Capture table cards that match your card or add up to it. A point goes to each sweep, and to the
  most cards, the most diamonds, the seven of diamonds and the best prime. This is the Italian game
  on French suits, with jack, queen and king worth 8, 9 and 10, played to the left. Four play as
  partners, a prime needs all four suits, and no point counts until the deal is over.
players: {min: 2, max: 4, default: 2}
teams: 2 if size(players) == 4 else size(players)

options:
  target: {default: 11, min: 1, max: 31, about: The total that a clear leader needs to win.}

ranks: [A, 2, 3, 4, 5, 6, 7, J, Q, K]

zones:
  stock: {seen_by: nobody}
  table: {seen_by: all, sorted: true, layout: row}
  catch: {seen_by: all, layout: row, about: The card just played and what it has taken so far.}
  hand: {per: player, seen_by: owner, sorted: true}
  won: {per: team, seen_by: all, sorted: true, layout: stack}

deal:
  from: stock
  each_player: {hand: 3}
  table: {table: 4}

vars:
  points: {per: team}
  sweeps: {per: team, start: 0, min: 0, about: Sweeps made in this deal.}
  last_taker: {type: team, about: The last side to capture gets what is left on the table.}

define:
  value(card): order(card.rank) + 1
  total(cards): sum(value(c) for c in cards)
  owed: value(catch[0]) - total(drop(catch, 1))
  can_make(cards, n): any(total(s) == n for s in subsets([c for c in cards if value(c) <= n], 0..n))
  deal_done: not stock and not any(p.hand for p in players)
  prime_values: [16, 12, 13, 14, 15, 18, 21, 10, 10, 10]
  best_in(team, suit): max(prime_values[order(c.rank)] for c in team.won if c.suit == suit)
  prime(team): sum(best_in(team, s) for s in suits) if all(best_in(team, s) for s in suits) else 0
  coins(team): size(c for c in team.won if c.suit == diamonds)
  worth(card): 1 + (2 if card.suit == diamonds else 0) + (3 if card.rank == 7 else 0)
  ahead(counts): teams[index(counts, max(counts))] if sorted(counts)[-2] < max(counts) else none
  match_over: any(t.points >= target for t in teams) and ahead([t.points for t in teams])

procedures:
  prepare:
    - set last_taker to none
    - for: team in teams
      do: set team.sweeps to 0
  score_deal:
    - if: last_taker
      then: move table to last_taker.won
    - let most_cards = ahead([size(t.won) for t in teams])
    - let most_coins = ahead([coins(t) for t in teams])
    - let seven = first(t for t in teams if 7D in t.won)
    - let best_prime = ahead([prime(t) for t in teams])
    - for: t in teams
      do:
        - say: "{t}: cards {size(t.won)}, diamonds {coins(t)}, prime {prime(t)}, sweeps {t.sweeps}"
    - if: most_cards
      then: {say: "A point to {most_cards} for the most cards"}
    - if: most_coins
      then: {say: "A point to {most_coins} for the most diamonds"}
    - if: seven
      then: {say: "A point to {seven} for the seven of diamonds"}
    - if: best_prime
      then: {say: "A point to {best_prime} for the best prime"}
    - for: team in [most_cards, most_coins, seven, best_prime] if team
      do: add 1 to team.points
    - for: team in teams
      do: add team.sweeps to team.points

effects:
  sweep:
    about: Clearing the table is a sweep, worth a point, except with the last card of the deal.
    after: take
    when: not table and not deal_done
    do: add 1 to me.team.sweeps

phases:
  new_deal:
    exits:
      dealt: {goto: inspection}
  inspection:
    about: With three kings on the table no sweep is possible, so the cards are dealt again.
    enter:
      - if: size(c for c in table if c.rank == K) >= 3
        then:
          - redeal
          - goto inspection
    exits:
      fair: {goto: play}
  play:
    first: left_of(dealer)
    turn_start:
      if: not me.hand
      then:
        for: p in players
        do: deal 3 from stock to p.hand
    actions:
      play:
        about: Play a card from your hand, unless you are in the middle of a capture.
        when: not catch
        choose:
          card: me.hand
        advice: worth(card) if can_make(table, value(card)) else -worth(card)
        say: "{me} plays {card}"
        do:
          - if: can_make(table, value(card))
            then:
              - move card to catch
              - keep turn
            else: move card to table
      take:
        about: A card that can capture must do so. Take its cards one at a time.
        refusal: Play a card from your hand first.
        when: catch
        choose:
          card: table
        require:
          match_first:
            about: If a single card matches yours, you must take that card and no sum.
            is: card.rank == catch[0].rank or not any(c.rank == catch[0].rank for c in table)
          adds_up:
            about: The cards taken must add up to the card played.
            refusal: The cards still to be taken must add up to {owed}.
            is: can_make([c for c in table if c != card], owed - value(card))
        advice: worth(card)
        say: "{me} takes {card}"
        do:
          - move card to catch
          - if: owed > 0
            then: keep turn
            else:
              - move catch to me.team.won
              - set last_taker to me.team
    exits:
      played_out: {when: deal_done and not catch, goto: scoring}

ending:
  score: player.team.points

labels:
  owed: {zone: catch, when: catch, text: "{owed} to take"}

invariants:
  captures_never_overshoot: not catch or owed > 0

rulebook:
  aim:
    capture:
      text: >
        Capture cards from the table, above all diamonds and sevens, and sweep the table clean when
        you can.
      covers: score_deal
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, deal three cards each, and lay four face up on the table. If three
        or more of those are kings, deal again. The rest lie face down as the stock.
      covers: [deal, prepare, inspection]
    values:
      text: An ace is worth 1, a jack 8, a queen 9, a king 10, and any other card its number.
      covers: value
    partners:
      when: size(players) == 4
      text: Partners keep their captures and their points together.
      covers: teams
  turn:
    play:
      text: >
        The player on the dealer's left starts, and play runs clockwise. Play any one card from your
        hand. If it can capture, it must, and you keep it with the cards that it takes:
      list:
        - If a card of the same value is on the table, take one such card and nothing else.
        - Otherwise take any one group of cards whose values add up to that of yours.
        - If there is neither, your card stays on the table.
      covers: [play.first, play.play, play.take]
    sweep: {quote: sweep}
    more:
      text: >
        When all the hands are empty, deal three more cards each, but none to the table. When the
        stock is used up too, the deal is over. The last side to capture takes the cards left on the
        table, which is no sweep.
      covers: [play.turn_start, play.played_out, score_deal]
    sum: {example: a single match comes before a sum}
  scoring:
    points:
      text: >
        When the deal is over, each of these scores 1. Where the best are tied, nobody gets that
        point.
      list:
        - The most cards.
        - The most diamonds.
        - The seven of diamonds.
        - The best prime.
        - Each sweep.
      covers: [scoring, score_deal]
    prime:
      text: >
        For your prime, take your best card of each suit, and add them up on this scale: 7 is 21, 6
        is 18, ace 16, 5 is 15, 4 is 14, 3 is 13, 2 is 12, and a jack, queen or king 10. Without all
        four suits you have no prime.
      covers: [prime, prime_values]
  end:
    target:
      when: not single_deal
      text: >
        The match ends after a deal that leaves one side with {target} or more, and ahead of all the
        others. If the leaders are level, play on.
      covers: match_over
    winner:
      text: The highest total wins.
      covers: ending
  reference:
    values:
      text: Ace 1, jack 8, queen 9, king 10. Take a matching card, or else a sum.
      covers: [value, play.take]
    points:
      text: >
        A point each: most cards, most diamonds, the seven of diamonds, the prime, every sweep.
      covers: score_deal
    prime:
      text: >
        Prime, best first: 7 (21), 6 (18), A (16), 5 (15), 4 (14), 3 (13), 2 (12), court cards (10).
      covers: prime_values

examples:
  a single match comes before a sum:
    given:
      phase: play
      zones: {table: [2C, 3C, 5D], hand.0: [5C, KC], hand.1: [KD]}
      rest: stock
    play: [play 5C]
    then_moves_are: [take 5D]
  a sum is taken one card at a time:
    given:
      phase: play
      zones: {table: [AC, 2C, 4C, 5D], catch: [JH], hand.0: [KC], hand.1: [KD]}
      rest: stock
    moves_are: [take AC, take 2C, take 5D]
    refused: {take 4C: adds_up}
    play: [take 5D, take AC, take 2C]
    expect: size(teams[0].won) == 4 and me == players[1]
  a sweep is noted until the deal is over:
    given:
      phase: play
      zones: {table: [3C, 4C], hand.0: [7C], hand.1: [KD]}
      rest: stock
    play: [play 7C, take 3C, take 4C]
    expect: teams[0].sweeps == 1
    scores: [0, 0]
  the last card makes no sweep, and the four points are scored:
    options: {single_deal: true}
    given:
      phase: play
      zones: {stock: [], table: [7D], hand.0: [7C]}
      rest: won.1
    play: [play 7C, take 7D]
    scores: [1, 3]
  a sweep does not end the match before the deal is scored:
    given:
      phase: play
      vars: {deals: 3, points.0: 10, points.1: 9}
      zones: {stock: [], table: [3C, 4C], hand.0: [7C], hand.1: [KD]}
      rest: won.1
    play: [play 7C, take 3C, take 4C, play KD]
    scores: [11, 13]
    winners: [1]
