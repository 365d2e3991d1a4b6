rulekit: 1
name: Market Town
about: >
  A deck builder of rulekit's own. Hire townsfolk, work them for coins, and settle them in your
  street, where they work no more but are worth renown. Most renown after the last market day wins.
players: {min: 2, max: 4, default: 4}

options:
  days: {default: 12, min: 1, max: 30, about: Market days in a game.}

attributes:
  guild: {choices: [field, craft, road, no_guild], default: no_guild, about: "Field, craft or road."}
  cost: {default: 0, min: 0, about: The coins that it takes to hire.}
  coins: {default: 0, min: 0, about: The coins that you gain when you play it.}
  draws: {default: 0, min: 0, about: The cards that you draw when you play it.}
  renown: {default: 0, about: What it scores in your street.}
  on_play: {type: steps}
  on_settle: {type: steps}
  knack: {default: 0, layout: aside, about: "For `advice`: what its `on_play` is worth, in half coins."}

cards: market-town.csv

zones:
  box: {seen_by: all, sorted: true, layout: aside}
  market: {per: rank, seen_by: all, layout: stack, about: The townsfolk for hire.}
  deck: {per: player, seen_by: nobody, restock: player.discards}
  hand: {per: player, seen_by: owner, sorted: true}
  stall: {per: player, seen_by: all, layout: fan, about: The cards played today.}
  discards: {per: player, seen_by: all, layout: stack}
  street: {per: player, seen_by: all, sorted: true, layout: fan, about: The settled cards.}

deal:
  from: box

vars:
  day: {start: 1, layout: aside}
  purse: {start: 0, min: 0, about: The coins left to spend today.}
  rent: {start: 0, layout: aside, about: What it costs to settle the next card today.}
  favour: {per: player, start: 0, about: Each favour is worth 1 renown.}

define:
  hand_size: 5
  rent_rise: 3
  coins_a_favour: 3
  set_bonus: 3
  guilds: "[field, craft, road]"
  members(cards, guild): size(c for c in cards if c.guild == guild)
  guilds_in(cards): list(g for g in guilds if members(cards, g) > 0)
  full_sets(player): min(members(player.street, g) for g in guilds)
  renown_of(player): >
    sum(c.renown for c in player.street) + set_bonus * full_sets(player) + player.favour
  rent_due: max(rent, 0)
  for_hire: list(r for r in ranks if market[r])
  labourers: list(c for c in me.hand if c.rank == labourer)

  # For `advice`. A card is judged by what it does, in the days that are left to do it.
  days_left: days - day
  output(rank): 2 * rank.coins + 3 * rank.draws + rank.knack
  par: 2 + day // 4
  wanted(rank): rank.guild in guilds and members(me.street, rank.guild) == full_sets(me)
  standing(rank): 6 * rank.renown + (6 if wanted(rank) else 0)
  ripeness(rank): standing(rank) * day // days - output(rank) + (par - output(rank)) * days_left
  eagerness(rank): >
    1000 - ripeness(rank) if ripeness(rank) > 3 * rent_due else 3000 + 3 * rank.draws + rank.knack
  prospect(rank): >
    (output(rank) - par) * (days_left - 1) * 3 // 4 + standing(rank)
    - 4 * size(c for c in me.stall + me.discards if c.rank == rank)

procedures:
  work(card):
    - add card.coins to purse
    - deal card.draws from me.deck to me.hand
    - run card.on_play
  oversee: later ask me to play_twice
  swarm:
    - if: members(me.stall, field) > 1
      then: add 2 to purse
  stand_a_round:
    - for: p in others
      do: deal 1 from p.deck to p.hand

effects:
  moving_in:
    arrives_in: street
    do: later run card.on_settle

answers:
  play_twice:
    about: For a Foreman, play a card from your hand twice.
    choose: {card: me.hand}
    say: "{me} plays {card} twice"
    advice: output(card.rank)
    do:
      - move card to me.stall
      - for: time in 1..2
        do: run work(card)
  glean(limit):
    about: For a Gleaner, take a cheap card from your discards into your hand.
    choose:
      card: list(c for c in me.discards if c.cost <= limit)
    say: "{me} gleans {card}"
    advice: output(card.rank)
    do: move card to me.hand
  house:
    about: For a Mason, settle a card from your discards, free of rent.
    choose: {card: me.discards}
    say: "{me} houses {card}"
    advice: ripeness(card.rank)
    do: move card to me.street
  barter:
    about: For a Pedlar, discard a card and draw another.
    when: me.deck or me.discards
    choose: {card: me.hand}
    advice: 3 - output(card.rank)
    do:
      - move card to me.discards
      - deal 1 from me.deck to me.hand
  fetch(limit):
    about: For a Carter, hire a cheap card without paying.
    choose:
      rank: list(r for r in for_hire if r.cost <= limit)
    say: "{me} fetches {market[rank].top}"
    advice: prospect(rank)
    do: deal 1 from market[rank] to me.discards
  pay_toll:
    about: For a Tollkeeper, discard a card from your full hand.
    when: size(me.hand) >= hand_size
    choose: {card: me.hand}
    say: "{me} discards {card} as a toll"
    advice: -output(card.rank)
    do: move card to me.discards

phases:
  setup:
    enter:
      - for: rank in ranks
        do: move [c for c in box if c.rank == rank] to market[rank]
      - for: p in players
        do:
          - deal 8 from market[labourer] to p.deck
          - deal 2 from market[gaffer] to p.deck
          - shuffle p.deck
          - deal hand_size from p.deck to p.hand
    exits:
      ready: {goto: trading}

  trading:
    about: Play, settle and hire cards in any order, then end your turn.
    actions:
      play:
        about: Play a card to your stall. Gain its coins, draw its cards, and do what it says.
        choose: {card: me.hand}
        say: "{me} plays {card}"
        advice: eagerness(card.rank)
        do:
          - move card to me.stall
          - run work(card)
          - keep turn
      play_labourers:
        about: Play all the Labourers in your hand at once.
        when: size(labourers) > 1
        refusal: You do not hold several Labourers.
        say: "{me} plays {labourers}"
        advice: eagerness(labourer) + 1
        do:
          - let gang = labourers
          - move gang to me.stall
          - for: card in gang
            do: run work(card)
          - keep turn
      settle:
        about: Pay the rent, and move a card from your hand to your street for good.
        when: purse >= rent_due
        refusal: The rent is now {rent_due}, and you have {purse} to spend.
        choose: {card: me.hand}
        say: "{me} settles {card}"
        advice: 2000 + ripeness(card.rank) if ripeness(card.rank) > 3 * rent_due else -1
        do:
          - add -rent_due to purse
          - add rent_rise to rent
          - move card to me.street
          - keep turn
      hire:
        about: Pay a card's cost, and take it from the market to your discards.
        choose:
          rank:
            from: for_hire
            refusal: None of those is left in the market.
        require:
          affordable:
            about: You must be able to pay its cost.
            refusal: The {rank} costs {rank.cost}, and you have {purse} to spend. Play cards to gain coins.
            is: rank.cost <= purse
        say: "{me} hires {market[rank].top}"
        advice: prospect(rank) - 3 * rank.cost if days_left > 1 else -1
        do:
          - add -rank.cost to purse
          - deal 1 from market[rank] to me.discards
          - keep turn
      end_turn:
        about: Give the coins that are left as alms, discard your stall and hand, and draw a new hand.
        say: "{me} packs up"
        do:
          - add purse // coins_a_favour to me.favour
          - set purse to 0
          - set rent to 0
          - move me.stall + me.hand to me.discards
          - deal hand_size from me.deck to me.hand
          - if: me == last(players)
            then: add 1 to day

ending:
  when: day > days
  score: renown_of(player)
  score_name: renown

labels:
  calendar: {when: day <= days, text: "day {day} of {days}"}
  no_coins: {when: purse == 0, text: purse empty}
  rent: {text: "rent {rent_due}", about: What it costs to settle the next card today.}

invariants:
  only_the_mover_has_a_stall: all(p == me or not p.stall for p in players)
  piles_hold_one_kind: all(c.rank == r for r in ranks for c in market[r])

rulebook:
  aim:
    renown:
      text: >
        Win the most renown in {days} market days. The townsfolk in your deck earn you coins, but
        only those whom you settle in your street are worth renown, and they never work again.
  setup:
    decks:
      text: >
        Each player shuffles 8 Labourers and 2 Gaffers into a face-down deck, and draws {hand_size}.
        Lay out all the other cards face up as the market, in one pile for each kind. The player in
        seat 0 starts, and a day is one turn for each player.
      covers: [deal, setup]
  turn:
    actions:
      text: "You start with no coins. Do these as often as you like, in any order:"
      list:
        - Play a card from your hand to your stall. Gain its coins, draw as many cards as it draws, and then do what it says.
        - Hire a card from the market. Pay its cost, and put it on your face-up discards.
        - >
          Settle a card from your hand in your street, in place of playing it. The rent is nothing
          for the first card of your turn, and rises by {rent_rise} with each one that you settle.
      covers: [trading.play, trading.play_labourers, trading.hire, trading.settle, work, moving_in]
    packing_up:
      text: >
        To end your turn, give the coins that you have left as alms: every {coins_a_favour} earn 1
        favour, and the rest are lost. Discard your stall and your hand, and draw {hand_size} cards.
      covers: trading.end_turn
    reshuffling:
      text: Whenever you must draw and your deck is empty, shuffle your discards to make a new one.
      covers: zones.deck
  special:
    title: Choices
    choices:
      text: >
        The player who is asked chooses at once. If there is nothing to choose, nothing happens. A
        full hand is {hand_size} cards or more.
      covers: [glean, house, barter, fetch, pay_toll]
    foreman:
      text: >
        A Foreman's card is played in full, and then in full again. If that card is another Foreman,
        you play one card twice, and then a second card twice.
      covers: play_twice
  scoring:
    renown:
      text: "After the last day, add up:"
      list:
        - The renown of the cards in your street.
        - "{set_bonus} for each set of a field, a craft and a road card there."
        - 1 for each favour.
      covers: ending.score
  end:
    winner:
      text: The game ends when everyone has had {days} turns. Most renown wins, and ties share the win.
      covers: ending
  reference:
    turn:
      text: Play, hire and settle in any order. Rent is 0, then {rent_rise}, then {2 * rent_rise}.
      covers: [trading.play, trading.hire, trading.settle]
    packing_up:
      text: "{coins_a_favour} spare coins earn 1 favour. Discard everything and draw {hand_size}."
      covers: trading.end_turn
    score:
      text: Renown in your street, {set_bonus} for each set of the three guilds, and your favour.
      covers: ending.score

examples:
  coins hire a card, which goes to the discards:
    given:
      phase: trading
      zones: {hand.0: [labourer, labourer, labourer], market.shepherd: [shepherd], market.clockmaker: [clockmaker]}
      rest: box
    refused: {hire shepherd: affordable}
    play: [play_labourers, hire shepherd]
    expect: [purse == 0, shepherd in me.discards]
  the rent rises with each card that settles:
    given:
      phase: trading
      zones: {hand.0: [gaffer, smith, cooper, weaver]}
      rest: box
    play: [settle gaffer, play smith, settle cooper]
    then_moves_are: [play weaver, end_turn]
    expect: [purse == 0, rent_due == 6]
  a Foreman plays a card twice:
    given:
      phase: trading
      zones: {hand.0: [foreman, smith]}
      rest: box
    play: [play foreman, play_twice smith]
    expect: [purse == 6, size(me.stall) == 2]
  a Foreman played twice finishes one card before the next is chosen:
    given:
      phase: trading
      zones: {hand.0: [foreman, foreman, weaver], deck.0: [gaffer, smith]}
      rest: box
    play: [play foreman, play_twice foreman, play_twice weaver, play_twice smith]
    expect: [purse == 8, size(me.hand) == 1]
  a card that a Mason houses still moves in:
    given:
      phase: trading
      zones: {hand.0: [mason], discards.0: [goose_girl]}
      rest: box
    play: [play mason, house goose_girl]
    expect: [purse == 4, rent == 0]
  a toll falls only on a full hand:
    players: 3
    given:
      phase: trading
      zones:
        hand.0: [tollkeeper]
        hand.1: [labourer, labourer, labourer, labourer]
        hand.2: [gaffer, labourer, labourer, labourer, labourer]
      rest: box
    play: [play tollkeeper, 2: pay_toll gaffer]
    expect: all(size(p.hand) == 4 for p in others)
  a street scores its renown and its sets, and alms earn favour:
    players: 2
    given:
      phase: trading
      player: 1
      vars: {day: 12, purse: 7}
      zones: {street.0: [shepherd, cooper, pilgrim], street.1: [cooper, cooper, pilgrim]}
      rest: box
    play: [end_turn]
    scores: [10, 11]
    winners: [1]
