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
  nil_tricks_count: {default: false, about: The tricks of a failed nil help the partner's bid.}

deal:
  from: stock
  each_player: {hand: 13}

vars:
  points: {per: team}
  bags: {per: team, start: 0, min: 0, max: 9, about: Spare tricks. Every ten cost 100 points.}
  bid: {per: player, type: int, min: 0, max: 13, about: A bid of 0 is nil.}
  trump: {start: spades}

define:
  partner(player): left_of(player, 2)
  contract(team): sum(p.bid or 0 for p in team.players)
  taken(team): sum(p.tricks for p in team.players)
  counted(team): sum(p.tricks for p in team.players if p.bid != 0 or nil_tricks_count)
  made(team): counted(team) >= contract(team)
  broken: any(c.suit == spades for p in players for c in p.won)
  level: teams[0].points == teams[1].points
  match_over: any(t.points >= target or t.points <= -200 for t in teams) and not level
  # For advice. An ace, a king or a high spade should take a trick, as should each spade over three.
  spades_held: size(c for c in me.hand if c.suit == spades)
  high_cards: size(c for c in me.hand if c.rank >= (J if c.suit == spades else K))
  likely_tricks: high_cards + max(spades_held - 3, 0)

rules:
  playable(card):
    unbroken:
      about: Spades may not be led until one has been played, unless you hold nothing else.
      when: not trick and not broken and card.suit == spades
      is: all(c.suit == spades for c in me.hand)
  appeal(card):
    save:
      about: Lead an ace, and otherwise throw the least useful card.
      is: 1 if not trick and card.rank == A else -height(card)
    take:
      about: Take the trick cheaply, unless your partner has it and wants it.
      when: trick and takes_over(card) and (taker != partner(me) or partner(me).bid == 0)
      is: 100 - power(card)
    duck:
      about: With a nil, or with the contract safe, shed your best card that cannot take the trick.
      when: me.bid == 0 or (made(me.team) and partner(me).bid != 0)
      is: -height(card) if takes_over(card) else 1 + height(card)

procedures:
  prepare:
    - for: p in players
      do: set p.bid to none
  score_deal:
    - for: team in teams
      do: run score_contract(team)
    - for: p in players if p.bid == 0
      do:
        - let earned = 100 if p.tricks == 0 else -100
        - say: "{p} scores {earned} for a bid of nil"
        - add earned to p.team.points
  score_contract(team):
    about: Ten points for each trick bid, won or lost, and one for each bag.
    do:
      - let spare = taken(team) - contract(team) if made(team) else 0
      - let earned = 10 * contract(team) + spare if made(team) else -10 * contract(team)
      - say: "{team.players} bid {contract(team)}, take {taken(team)} and score {earned}"
      - add earned to team.points
      - if: team.bags + spare >= 10
        then:
          - say: "{team.players} lose 100 for ten bags"
          - add -100 * ((team.bags + spare) // 10) to team.points
      - set team.bags to (team.bags + spare) % 10

phases:
  new_deal:
    exits:
      dealt: {goto: bidding}
  bidding:
    about: Say how many tricks you will take. Your bid and your partner's are added together.
    first: left_of(dealer)
    actions:
      bid:
        about: Promise this many tricks, for ten points each.
        choose: {count: 1..13}
        require:
          thirteen:
            about: Partners may not bid more than the 13 tricks between them.
            refusal: Partners share 13 tricks, so you may bid at most {13 - contract(me.team)}.
            is: contract(me.team) + count <= 13
        say: "{me} bids {count}"
        advice: -abs(count - likely_tricks)
        do: set me.bid to count
      nil:
        about: Promise to take no trick at all, for 100 points.
        say: "{me} bids nil"
        advice: 1 if likely_tricks == 0 and partner(me).bid != 0 else -20
        do: set me.bid to 0
    exits:
      all_bid: {when: turns == 4, goto: play}

ending:
  score: player.team.points

labels:
  needs:
    about: The tricks that the side still needs for its bid.
    per: team
    when: not made(team)
    text: side needs {contract(team) - counted(team)}

invariants:
  bags_are_the_last_digit: all(t.points % 10 == t.bags for t in teams)

rulebook:
  aim:
    bid:
      text: >
        With your partner, take at least as many tricks as the two of you bid, and not many more.
      covers: score_contract
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal 13 cards each. Spades are always trumps. From low to high
        the ranks are {ranks}.
      covers: [deal, prepare, trump]
  bidding:
    bid:
      text: >
        From the dealer's left round to the dealer, each player bids once: either a number of
        tricks, from 1 up, or nil, which is a promise to take none. Partners' bids are added to make
        their contract, which may not be more than 13.
      covers: bidding
  turn:
    broken: {example: spades may not be led until they are broken}
  scoring:
    contract:
      text: >
        Each side compares its tricks with its contract:
      list:
        - >
          If it took at least that many, it scores 10 for each trick bid, and 1 for each extra
          trick, called a bag.
        - If it took fewer, it loses 10 for each trick bid, and gets no bags.
        - >
          Bags carry over from deal to deal. Each time that a side has ten, it loses 100 and ten
          bags.
        - >
          Besides all that, a player who bid nil wins 100 for their side by taking no trick, and
          otherwise loses 100.
      covers: [scoring, score_deal, score_contract]
    nil_apart:
      when: not nil_tricks_count
      text: >
        Tricks taken by a player who bid nil do not help to make the contract. If it is made without
        them, they are bags.
      covers: counted
    nil_counts:
      when: nil_tricks_count
      text: Tricks taken by a player who bid nil count towards the contract like any others.
      covers: counted
    bags:
      example: a made bid scores its bags, and a failed one costs ten a trick
  end:
    target:
      when: not single_deal
      text: >
        The match ends after a deal that leaves a side with {target} or more, or with -200 or less.
        If the sides are level, play on.
      covers: match_over
    winner:
      text: The higher total wins.
      covers: ending
  reference:
    play:
      text: Follow suit if you can. Spades are trumps, and are not led until one has been played.
      covers: [playable, power, trump]
    points:
      text: >
        Contract made: 10 a trick bid, 1 a bag. Failed: -10 a trick bid.
      covers: score_contract
    extras:
      text: >
        Nil: 100 won or lost. Ten bags: -100.
      covers: [score_deal, score_contract]

examples:
  partners bid no more than thirteen:
    play: [bid 11, bid 1]
    then_moves_are: [nil, bid 1, bid 2]
  spades may not be led until they are broken:
    given:
      phase: play
      vars: {bid.0: 1, bid.1: 1, bid.2: 1, bid.3: 1}
      zones: {hand.0: [AH, AS], hand.1: [2S, 3S, 4C], hand.2: [KH, 5C], hand.3: [2H, 6C]}
      rest: stock
    refused: {play AS: unbroken}
    play: [play AH, play 2S, play KH, play 2H]
    then_moves_are: [play 4C, play 3S]
  a made bid scores its bags, and a failed one costs ten a trick:
    options: {single_deal: true}
    given:
      phase: play
      vars: {bid.0: 3, bid.1: 4, bid.2: 2, bid.3: 3, tricks.0: 6, tricks.1: 6}
      zones: &last_trick {hand.0: [AH], hand.1: [3H], hand.2: [KH], hand.3: [2H]}
      rest: stock
    play: &played [play AH, play 3H, play KH, play 2H]
    scores: [52, -70, 52, -70]
  the tenth bag costs a hundred:
    options: {single_deal: true}
    given:
      phase: play
      vars:
        {bid.0: 3, bid.1: 4, bid.2: 2, bid.3: 2, tricks.0: 6, tricks.1: 6,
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
      vars: {bid.0: 0, bid.1: 8, bid.2: 5, bid.3: 0, tricks.1: 8, tricks.2: 4}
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
        {bid.0: 4, bid.1: 3, bid.2: 3, bid.3: 3, tricks.0: 6, tricks.1: 6,
         points.0: 440, points.1: 450}
      zones: *last_trick
      rest: stock
    play: *played
    over: false
    scores: [510, 510, 510, 510]
