rulekit: 1
name: Goofspiel
about: >
  The diamonds are prizes, turned up one at a time. Everyone bids a card from a suit of their own,
  in secret, and the highest bid wins the prize's value, from ace 1 to king 13. Most points wins.
  In this tradition a prize that is tied for goes to nobody.
players: {min: 2, max: 3, default: 2}

options:
  suit_size: {default: 13, min: 2, max: 13, about: "Cards of each suit in play, from the ace up."}
  carry_ties: {default: false, about: A tied prize stays on offer with the next one.}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
suits: [spades, hearts, clubs, diamonds]

zones:
  unused: {seen_by: all, sorted: true, layout: aside, about: Cards that are out of play.}
  prizes: {seen_by: all, sorted: true, layout: fan, about: The prizes still to come.}
  offer: {seen_by: all, layout: row}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}
  bid: {per: player, seen_by: owner, layout: stack}
  spent: {per: player, seen_by: all, layout: fan}
  won: {per: player, seen_by: all, sorted: true, layout: fan}

deal:
  from: unused

define:
  value(card): order(card.rank) + 1
  total(cards): sum(value(c) for c in cards)
  whole(suit): list(c for c in unused if c.suit == suit and value(c) <= suit_size)
  last_bid(player): value(player.spent.top)
  highest_bidders: list(p for p in players if last_bid(p) == max(last_bid(q) for q in players))

phases:
  setup:
    enter:
      - move whole(diamonds) to prizes
      - for: p in players
        do: move whole(suits[p.seat]) to p.hand
    exits:
      ready: {goto: offering}

  offering:
    enter:
      - pick prize from prizes
      - say: "The prize is {prize}"
      - move prize to offer
    exits:
      more_to_come: {when: prizes, goto: bidding}
      last_prize: {goto: last_bids}

  bidding:
    about: Bid a card in secret.
    first: players[0]
    actions:
      bid:
        about: Lay one card face down. Each card serves once.
        choose:
          card: me.hand
        say: "{me} bids {card}"
        advice: -max(abs(value(card) - total(offer) - 1), 1)
        do: move card to me.bid
    exits:
      all_bid: {when: turns == size(players), goto: reveal}

  last_bids:
    about: With one card each there is nothing left to choose.
    enter:
      - for: p in players
        do: move p.hand to p.bid
    exits:
      all_bid: {goto: reveal}

  reveal:
    enter:
      - for: p in players
        do:
          - say: "{p} turns over {p.bid}"
          - move p.bid to p.spent
      - if: size(highest_bidders) == 1
        then:
          - say: "{first(highest_bidders)} wins {offer}"
          - move offer to first(highest_bidders).won
        else:
          - say: The highest bids are tied
          - if: not carry_ties
            then: move offer to unused
    exits:
      next_prize: {goto: offering}

ending:
  when: all(size(p.spent) == suit_size for p in players)
  score: total(player.won)
  max_moves: (suit_size - 1) * size(players)

labels:
  worth: {zone: offer, when: zone, text: "worth {total(zone)}"}

invariants:
  a_card_for_each_prize: all(size(p.hand + p.bid + p.spent) == suit_size for p in players)
  only_diamonds_are_won: all(c.suit == diamonds for p in players for c in p.won)

rulebook:
  aim:
    prizes:
      text: Win the most valuable prizes, by guessing how much the others will bid for each.
      covers: ending.score
  setup:
    suits:
      text: >
        Only the lowest {suit_size} cards of each suit are used. The diamonds are the prizes, and
        are shuffled. Each player takes one of the other suits as their hand.
      covers: [deal, setup]
    values:
      text: >
        As a prize and as a bid, an ace is worth 1, a jack 11, a queen 12, a king 13, and any other
        card its number.
      covers: value
  turn:
    title: A round
    bid:
      text: >
        Turn up one prize at random. Each player bids one card from their hand, face down. Then all
        the bids are turned up, and the highest takes the prize. Every card that was bid is spent,
        and stays face up. For the last prize, everyone bids the card that they have left.
      covers: [offering, bidding, last_bids, reveal]
    tie:
      when: not carry_ties
      text: If the highest bids are tied, nobody gets the prize.
      covers: reveal
    carry:
      when: carry_ties
      text: >
        If the highest bids are tied, the prize stays, and goes with the next one to whoever wins
        that. After the last round, nobody gets it.
      covers: reveal
  end:
    winner:
      text: >
        When all the cards are spent, add up the values of your prizes. The highest total wins, and
        ties share the win.
      covers: ending
  reference:
    bid:
      text: Bid one card in secret. The single highest bid takes the prize.
      covers: [bidding, reveal]
    values:
      text: Ace 1, jack 11, queen 12, king 13.
      covers: value

examples:
  the higher bid wins, and the last cards play themselves:
    options: {suit_size: 2}
    given:
      phase: bidding
      zones: {offer: [2D], prizes: [AD], hand.0: [AS, 2S], hand.1: [AH, 2H]}
      rest: unused
    moves_are: [bid AS, bid 2S]
    play: [bid 2S, bid AH]
    scores: [2, 1]
    winners: [0]
  a tied prize goes to nobody:
    options: {suit_size: 3}
    given:
      phase: bidding
      zones: {offer: [3D], prizes: [AD, 2D], hand.0: [AS, 2S, 3S], hand.1: [AH, 2H, 3H]}
      rest: unused
    play: [bid 3S, bid 3H]
    expect:
      - 3D in unused
      - size(offer) == 1
  or it is carried over:
    options: {suit_size: 3, carry_ties: true}
    given:
      phase: bidding
      zones: {offer: [3D], prizes: [AD, 2D], hand.0: [AS, 2S, 3S], hand.1: [AH, 2H, 3H]}
      rest: unused
    play: [bid 3S, bid 3H, bid 2S, bid AH]
    expect:
      - 3D in players[0].won
