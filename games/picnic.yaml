rulekit: 1
name: Picnic
about: >
  A drafting game of rulekit's own. Everyone takes one card at the same time and passes the rest on.
  Build sandwiches in the right order, and mind the crumbs, which bring the ants. Most points wins.
players: {min: 2, max: 6, default: 4}

options:
  outings: {default: 3, min: 1, max: 9, about: Outings in a game.}

attributes:
  kind: {choices: [filling, sweet, extra], default: extra, about: Some cards are fillings or sweets.}
  points: {default: 0, about: What it scores on your blanket.}
  crumbs: {default: 0, about: How much it draws the ants.}

cards:
  bread:
    title: Bread
    copies: 24
    text: Starts a sandwich, or finishes yours.
  cheese: {title: Cheese, <<: &filling {kind: filling, points: 1, copies: 7, text: "Goes in your sandwich, if you have started one."}}
  cress: {title: Cress, <<: *filling}
  egg: {title: Egg, <<: *filling}
  tomato: {title: Tomato, <<: *filling}
  berries:
    title: Berries
    kind: sweet
    crumbs: 1
    copies: 14
    text: "Together they score 1, 4, 9, 16 and so on."
  tart: {title: Jam Tart, kind: sweet, points: 4, crumbs: 2, copies: 10}
  cake: {title: Cake, kind: sweet, points: 6, crumbs: 4, copies: 6}
  apple: {title: Apple, points: 2, copies: 8}
  lemonade:
    title: Lemonade
    points: 4
    copies: 10
    text: It spills if anyone else picks one at the same time.
  tea:
    title: Tea
    copies: 8
    text: Scores 1 for each sweet of the player on your left, and 1 for each of your own.
  napkin: {title: Napkin, points: 1, crumbs: -4, copies: 8}

zones:
  hamper: {seen_by: nobody, layout: aside}
  leftovers: {seen_by: all, layout: aside, about: What was eaten or spilt.}
  hand: {per: player, seen_by: owner, sorted: true}
  passed: {per: player, seen_by: owner, sorted: true, layout: aside}
  plate: {per: player, seen_by: all, layout: fan, about: An unfinished sandwich.}
  blanket: {per: player, seen_by: all, sorted: true, layout: fan}

deal:
  from: hamper
  each_player: {hand: hand_size}

vars:
  outing: {start: 1, layout: aside}
  score: {per: player, start: 0, layout: aside}
  last_pick: {per: player, type: rank, layout: aside}

define:
  hand_size: 9
  plain_sandwich: 2
  each_filling: 5
  way: 1 if outing % 2 == 1 else -1
  count(cards, rank): size(c for c in cards if c.rank == rank)
  sweets(player): size(c for c in player.blanket if c.kind == sweet)
  crumbs(player): sum(c.crumbs for c in player.blanket)
  has_ants(player): crumbs(player) > 0 and all(crumbs(p) <= crumbs(player) for p in players)
  fillings(player): size(distinct(c.rank for c in player.plate if c.kind == filling))
  sandwich_worth(player): plain_sandwich + each_filling * fillings(player)
  tea_worth(player): sweets(player) + sweets(left_of(player))
  blanket_worth(player): >
    sum(c.points for c in player.blanket)
    + count(player.blanket, berries) * count(player.blanket, berries)
    + count(player.blanket, tea) * tea_worth(player)

  # For `advice`.
  picks_left: size(me.hand) - 2
  ant_risk(card): crumbs(me) + max(card.crumbs, 0) >= max(crumbs(p) for p in others) + picks_left // 3

rules:
  liking(card):
    printed: {is: 2 * card.points - (card.crumbs * 2 if ant_risk(card) else card.crumbs // 2)}
    berries:
      when: card.rank == berries
      is: 4 * count(me.blanket, berries) + 1 + picks_left // 2
    tea: {when: card.rank == tea, is: 2 * tea_worth(me) + picks_left // 2}
    lemonade: {when: card.rank == lemonade, is: 2 * card.points - size(players) // 2}
    start: {when: card.rank == bread, is: 3 * picks_left // 2 - 2}
    finish: {when: card.rank == bread and me.plate, is: 2 * sandwich_worth(me) - 3 * picks_left}
    fill:
      when: card.kind == filling and me.plate
      is: 0 if card in me.plate else min(3 * picks_left - 2, 11)

answers:
  pick:
    about: Pick one card from your hand. All are turned up together.
    choose: {card: me.hand}
    say: "{me} picks {card}"
    advice: liking(card)
    do:
      - set me.last_pick to card.rank
      - if: card.rank == bread or (card.kind == filling and me.plate)
        then: move card to me.plate
        else: move card to me.blanket

procedures:
  spill:
    - let thirsty = list(p for p in players if p.last_pick == lemonade)
    - for: p in thirsty if size(thirsty) > 1
      do:
        - let glass = first(c for c in p.blanket if c.rank == lemonade)
        - say: "{p} spills {glass}"
        - move glass to leftovers
  pass_hands:
    - for: p in players
      do: move p.hand to left_of(p, way).passed
    - for: p in players
      do: move p.passed to p.hand

effects:
  sandwich:
    about: A second Bread finishes a sandwich, which scores at once.
    arrives_in: plate
    when: count(zone, bread) == 2
    do:
      - say: "{player} finishes a sandwich, worth {sandwich_worth(player)}"
      - add sandwich_worth(player) to player.score
      - move zone to leftovers

phases:
  drafting:
    about: Everyone picks a card at the same time, and passes the rest on.
    enter:
      - ask players together to pick
      - run spill
      - if: size(me.hand) > 1
        then: run pass_hands
        else: goto packing_up
    exits:
      again: {goto: drafting}

  packing_up:
    enter:
      - for: p in players
        do:
          - say: "{p} scores {blanket_worth(p)} for the blanket"
          - add blanket_worth(p) to p.score
      - for: p in players if has_ants(p)
        do:
          - say: "{p} loses {crumbs(p)} to the ants"
          - add -crumbs(p) to p.score
      - if: outing == outings
        then: end game
        else: [add 1 to outing, redeal]
    exits:
      next_outing: {goto: drafting}

ending:
  score: player.score
  score_name: points

labels:
  outing: "outing {outing} of {outings}"
  leftwards: {when: way == 1, text: hands go left}
  rightwards: {when: way == -1, text: hands go right}
  sandwich: {zone: plate, when: zone, text: "{sandwich_worth(player)} if finished"}
  blanket: {zone: blanket, when: zone, text: "worth {blanket_worth(player)}, crumbs {crumbs(player)}"}
  ants: {per: player, when: has_ants(player), text: ants!, about: Has the most crumbs just now.}

invariants:
  hands_are_even: all(size(p.hand) == size(me.hand) for p in players)
  sandwiches_start_with_bread: all(not p.plate or p.plate[0].rank == bread for p in players)

rulebook:
  aim:
    points: Lay out the best picnics over {outings} outings, from hands that go round the table.
  setup:
    deal:
      text: >
        For each outing, shuffle all the cards and deal {hand_size} each. Leave room in front of you
        for a plate and a blanket.
      covers: deal
  turn:
    title: A pick
    pick:
      text: >
        Everyone chooses one card from their hand, in secret, and all turn them up together. If two
        or more picked Lemonade, it all spills and is put aside. Bread goes on your plate, and so does
        a filling if Bread is there already. Any other card goes on your blanket.
      covers: [pick, drafting]
    pass:
      text: >
        Then pass the rest of your hand on: to the left in the first outing, to the right in the
        second, and so on. When hands are down to one card the outing is over, and that card is not used.
      covers: pass_hands
  special:
    title: Sandwiches
    sandwich:
      text: >
        A second Bread finishes your sandwich. Score {plain_sandwich} at once, and {each_filling}
        more for each different filling in it, and clear your plate. A sandwich that is unfinished
        when the outing ends scores nothing.
      covers: effects.sandwich
  scoring:
    blanket:
      text: "At the end of an outing, score your blanket:"
      list:
        - The points printed on its cards.
        - For Berries, their number times itself. Three score 9.
        - For each Tea, 1 for every sweet on your blanket and on that of the player on your left.
      covers: blanket_worth
    ants:
      text: >
        Then add up the crumbs on each blanket. The ants go to whoever has the most, if that is above
        0, and to all who tie. They lose 1 point for each crumb.
      covers: [packing_up, has_ants]
  end:
    winner:
      text: After {outings} outings, the most points win, and ties share the win.
      covers: ending
  reference:
    pick:
      text: Pick one card, turn up together, and pass the rest.
      covers: drafting
    sandwich:
      text: Bread, fillings, Bread scores {plain_sandwich}, and {each_filling} for each different filling.
      covers: effects.sandwich
    ants:
      text: The most crumbs lose 1 point each.
      covers: has_ants

examples:
  cards are turned up together, and the hands go left:
    players: 3
    given:
      zones: {hand.0: [apple, cake, tea], hand.1: [bread, egg, tart], hand.2: [cress, cress, napkin]}
      rest: hamper
    play: ["2: pick napkin", "0: pick cake", "1: pick bread"]
    actors: [0, 1, 2]
    expect:
      - tea in players[1].hand and cress in players[0].hand
      - bread in players[1].plate and cake in players[0].blanket
  a sandwich scores for each different filling:
    players: 2
    given:
      zones:
        plate.0: [bread, egg, egg, cress]
        hand.0: [bread, apple, apple]
        hand.1: [cheese, apple, apple]
      rest: hamper
    play: ["0: pick bread", "1: pick cheese"]
    actors: [0, 1]
    expect:
      - not players[0].plate and cheese in players[1].blanket
    scores: [12, 0]
  lemonade spills if two pick it at once:
    players: 3
    given:
      zones: {hand.0: [lemonade, tea, tea], hand.1: [lemonade, egg, egg], hand.2: [tart, egg, egg]}
      rest: hamper
    play: ["0: pick lemonade", "1: pick lemonade", "2: pick tart"]
    actors: [0, 1, 2]
    expect: size(leftovers) == 2
  the ants go to the blanket with the most crumbs:
    players: 2
    options: {outings: 1}
    given:
      zones:
        blanket.0: [berries, berries, cake]
        blanket.1: [tart, tea]
        plate.1: [bread, egg]
        hand.0: [berries, apple]
        hand.1: [napkin, apple]
      rest: hamper
    play: ["0: pick berries", "1: pick napkin"]
    scores: [8, 10]
    winners: [1]
