rulekit: 1
extends: [standard-pack, trumps]
name: Spades
about: >
  Bid the tricks that you will take, with spades always trumps, and make your side's total. First
  side to 500 wins. These are the usual partnership rules: a bid of nil wins or loses 100, every
  ten spare tricks (bags) cost 100, there is no blind nil, and a side that sinks to -200 loses.
players: 4
teams: 2

options:
  target: {default: 500, min: 1, max: 1000, about: The total that wins the match.}
  floor: {default: 200, min: 1, max: 1000, about: A side that is this far below zero loses.}
  nil_tricks_count: {default: false, about: The tricks of a failed nil help the partner's bid.}

deal:
  from: stock
  each_player: {hand: 13}

vars:
  points: {per: team}
  bags: {per: team, start: 0, min: 0, max: 9, about: Spare tricks. Every ten cost 100 points.}
  bid: {per: player, type: int, min: 0, max: 13, about: A bid of 0 is nil.}
  broken: {start: false, about: Whether spades may be led.}

define:
  partner(player): left_of(player, 2)
  contract(team): sum(p.bid or 0 for p in team.players)
  taken(team): sum(p.tricks for p in team.players)
  made(team): sum(p.tricks for p in team.players if p.bid != 0 or nil_tricks_count) >= contract(team)
  match_over:
    about: A side has reached the target or the floor. If the sides are level, play goes on.
    is: >
      any(t.points >= target or t.points <= -floor for t in teams)
      and teams[0].points != teams[1].points
  # For advice.
  length(suit): size(c for c in me.hand if c.suit == suit)
  promise(card):
    about: In quarters of a trick. A side suit's honours fade as the suit grows long.
    is: >
      (4 if card.rank >= K else 3 if card.rank == Q else 1) if card.suit == spades
      else 4 if card.rank == A
      else 3 if card.rank == K and length(card.suit) in 2..4
      else 1 if card.rank == Q and length(card.suit) in 2..3 else 0
  likely_tricks: (sum(promise(c) for c in me.hand) + 2 * max(length(spades) - 3, 0) + 1) // 4
  safe_for_nil: length(spades) <= 3 and all(c.rank < (10 if c.suit == spades else K) for c in me.hand)

rules:
  playable(card):
    unbroken:
      about: Spades may not be led until one has been played, unless you hold nothing else.
      when: not trick and not broken and card.suit == spades
      is: all(c.suit == spades for c in me.hand)
  appeal(card):
    save:
      about: Throw the least useful card.
      is: -height(card)
    take:
      about: Take the trick cheaply, unless your partner has it and wants it.
      when: takes_over(card) and (taker != partner(me) or partner(me).bid == 0)
      is: 100 - power(card)
    lead:
      about: Lead an ace, or else a low card.
      when: not trick
      is: 1 if card.rank == A else -height(card)
    duck:
      about: With a nil, or with the contract safe, shed your best card that cannot take the trick.
      when: me.bid == 0 or (made(me.team) and partner(me).bid != 0)
      is: -height(card) if takes_over(card) else 1 + height(card)

procedures:
  prepare:
    - set trump to spades
    - set broken to false
    - for: p in players
      do: set p.bid to none
  score_deal:
    - for: team in teams
      do:
        - run score_contract(team)
        - for: player in team.players if player.bid == 0
          do: run score_nil(player)
  score_contract(team):
    about: Ten points for each trick bid, won or lost, and one for each trick over.
    do:
      - let spare = taken(team) - contract(team) if made(team) else 0
      - let earned = 10 * contract(team) + spare if made(team) else -10 * contract(team)
      - say: "{team.players} bid {contract(team)}, take {taken(team)} and score {earned}"
      - add earned to team.points
      - let penalty = 100 * ((team.bags + spare) // 10)
      - set team.bags to (team.bags + spare) % 10
      - if: penalty > 0
        then:
          - say: "{team.players} lose {penalty} for their bags"
          - add -penalty to team.points
  score_nil(player):
    about: A nil wins 100 if its bidder takes no trick, and otherwise loses 100.
    do:
      - let earned = 100 if player.tricks == 0 else -100
      - say: "{player} bid nil, takes {player.tricks} and scores {earned}"
      - add earned to player.team.points

effects:
  spades_broken:
    about: Spades are broken, and may now be led.
    after: play
    when: not broken and card.suit == spades
    do: set broken to true

phases:
  new_deal:
    exits:
      dealt: {goto: bidding}
  bidding:
    about: Say how many tricks you will take. Your bid and your partner's are added together.
    first: left_of(dealer)
    actions:
      nil:
        about: Promise to take no trick at all, for 100 points.
        say: "{me} bids nil"
        advice: 1 if safe_for_nil and partner(me).bid != 0 else -20
        do: set me.bid to 0
      bid:
        about: Promise this many tricks, for ten points each.
        choose:
          count: 1..13
        require:
          thirteen:
            about: Partners may not bid more than the 13 tricks between them.
            is: contract(me.team) + count <= 13
        say: "{me} bids {count}"
        advice: -abs(count - likely_tricks)
        do: set me.bid to count
    exits:
      all_bid: {when: turns == 4, goto: play}

ending:
  score: player.team.points

invariants:
  bags_are_the_last_digit: all(t.points % 10 == t.bags for t in teams)
  spades_fall_broken: broken or not any(c.suit == spades for p in players for c in p.won)

examples:
  partners bid no more than thirteen:
    play: [bid 11, bid 1]
    then_moves_are: [nil, bid 1, bid 2]
  spades may not be led until they are broken:
    given:
      phase: play
      vars: {trump: spades, bid.0: 1, bid.1: 1, bid.2: 1, bid.3: 1}
      zones: {hand.0: [AH, AS], hand.1: [2S, 3S, 4C], hand.2: [KH, 5C], hand.3: [2H, 6C]}
      rest: stock
    refused: {play AS: unbroken}
    play: [play AH, play 2S, play KH, play 2H]
    then_moves_are: [play 4C, play 3S]
  a made bid scores its bags, and a failed one costs ten a trick:
    options: {single_deal: true}
    given:
      phase: play
      vars: {trump: spades, bid.0: 3, bid.1: 4, bid.2: 2, bid.3: 3, tricks.0: 6, tricks.1: 6}
      zones: &last_trick {hand.0: [AH], hand.1: [3H], hand.2: [KH], hand.3: [2H]}
      rest: stock
    play: &played [play AH, play 3H, play KH, play 2H]
    scores: [52, -70, 52, -70]
  the tenth bag costs a hundred:
    options: {single_deal: true}
    given:
      phase: play
      vars:
        {trump: spades, bid.0: 3, bid.1: 4, bid.2: 2, bid.3: 2, tricks.0: 6, tricks.1: 6,
         points.0: 209, bags.0: 9}
      zones: *last_trick
      rest: stock
    play: *played
    expect: ["teams[0].bags == 1"]
    scores: [161, 60, 161, 60]
  one nil fails and does not help the partner, and another is made:
    options: {single_deal: true}
    given: &nils
      phase: play
      vars: {trump: spades, bid.0: 0, bid.1: 8, bid.2: 5, bid.3: 0, tricks.1: 8, tricks.2: 4}
      zones: *last_trick
      rest: stock
    play: *played
    scores: [-150, 180, -150, 180]
  by option the trick of a failed nil helps the partner:
    options: {single_deal: true, nil_tricks_count: true}
    given: *nils
    play: *played
    scores: [-50, 180, -50, 180]
  sides that pass the target level play on:
    given:
      phase: play
      vars:
        {trump: spades, bid.0: 4, bid.1: 3, bid.2: 3, bid.3: 3, tricks.0: 6, tricks.1: 6,
         points.0: 440, points.1: 450}
      zones: *last_trick
      rest: stock
    play: *played
    over: false
    scores: [510, 510, 510, 510]
