rulekit: 1
name: Skirmish
about: >
  A duel of rulekit's own. Call animals out of the wood and send them to raid your rival's den. One
  that fights is tired and open to attack, wounds stay, and a fall can set off another.
players: 2

options:
  starting_nerve: {default: 12, min: 1, max: 99, about: The nerve that each player starts with.}

attributes:
  cost: {default: 0, min: 0, about: The food that it takes to call.}
  might: {default: 0, min: 0, about: The wounds that it deals.}
  health: {default: 1, min: 1, max: 20, about: The wounds that fell it.}
  flies: {default: false, about: Only an animal that flies can block it.}

cards:
  hare: {title: Hare, cost: 1, might: 2, health: 1, copies: 4, text: It is never shy.}
  wasp: {title: Wasp, cost: 1, might: 1, health: 1, copies: 4, text: "Falls: 2 wounds to an enemy."}
  toad: {title: Toad, cost: 2, might: 1, health: 2, copies: 4, text: "Falls: 1 wound to each enemy."}
  crow: {title: Crow, cost: 2, might: 1, health: 2, flies: true, copies: 4, text: "Falls: draw a card."}
  wolf: {title: Wolf, cost: 2, might: 2, health: 3, copies: 6, text: "Comes: your other wolves gain 1 fury."}
  tortoise: {title: Tortoise, cost: 2, might: 1, health: 6, copies: 3}
  beetle: {title: Beetle, cost: 3, might: 3, health: 2, copies: 4, text: "Falls: 2 wounds to every animal."}
  adder: {title: Adder, cost: 3, might: 2, health: 2, copies: 4, text: "Comes: 2 wounds to an enemy."}
  badger: {title: Badger, cost: 3, might: 2, health: 5, copies: 4, text: Gains 1 fury when a friend falls.}
  owl: {title: Owl, cost: 3, might: 2, health: 2, flies: true, copies: 3, text: "Comes: tire an enemy."}
  boar: {title: Boar, cost: 4, might: 5, health: 4, copies: 3}
  vulture:
    title: Vulture
    cost: 4
    might: 2
    health: 3
    flies: true
    copies: 3
    text: Your rival loses 1 nerve when an enemy falls.
  stag: {title: Stag, cost: 5, might: 4, health: 6, copies: 3, text: "Comes: heal all your animals."}
  bear: {title: Bear, cost: 6, might: 6, health: 8, copies: 3}

zones:
  wood: {seen_by: nobody, about: The cards that both players draw from.}
  hand: {per: player, seen_by: owner, sorted: true}
  field: {per: player, seen_by: all, layout: row, about: The animals that are in play.}
  fallen: {per: player, seen_by: all, layout: aside}

deal:
  from: wood
  each_player: {hand: 4}

vars:
  wounds: {per: card, start: 0, min: 0, max: 20, about: It falls when these reach its health.}
  tired: {per: card, start: false, about: "It cannot fight or block, and may be attacked."}
  fury: {per: card, start: 0, min: 0, max: most_fury, about: Each adds 1 to its might.}
  shy: {per: card, start: false, about: "It came this turn, and cannot raid or attack yet."}
  nerve: {per: player, start: starting_nerve, min: 0, max: starting_nerve}
  food: {start: 0, min: 0, max: most_food, about: What is left to spend this turn.}

define:
  most_food: 7
  most_fury: 5
  field_size: 5
  forage_cost: 2
  rival(player): left_of(player)
  force(card): card.might + card.fury
  life(card): card.health - card.wounds
  standing(player): list(c for c in player.field if life(c) > 0)
  its(player, rank): list(c for c in standing(player) if c.rank == rank)

  # For `advice`.
  worth(card): 2 * card.cost + card.fury + 1
  harm(card, blows): 3 * worth(card) if blows >= life(card) else 2 * blows
  trade(card, foe): harm(foe, force(card)) - harm(card, force(foe))
  blockers(card): list(c for c in next.field if not c.tired and (c.flies or not card.flies))
  hurt(player, blows): 1000 if blows >= player.nerve else blows * (3 if player.nerve > 7 else 6)
  raid_gain(card): min([hurt(next, force(card))] + [trade(card, c) for c in blockers(card)])

rules:
  can_fight(card):
    ready: {is: true}
    shy:
      about: An animal cannot raid or attack on the turn that it comes.
      refusal: That {card} has only just come, and is still shy.
      when: card.shy
      is: false
    tired:
      about: A tired animal cannot raid or attack.
      refusal: That {card} is tired.
      when: card.tired
      is: false

procedures:
  wound(cards, blows):
    - for: c in cards
      do: set c.wounds to min(c.wounds + blows, c.health)
    - later run clear_the_field
  clear_the_field:
    - for: p in [mover, rival(mover)]
      do:
        - let beaten = list(c for c in p.field if life(c) == 0)
        - for: c in beaten
          do: {say: "{p} loses {c}"}
        - move beaten to p.fallen
  fight(card, foe):
    - say: "Wounds: {force(card)} to {foe}, and {force(foe)} to {card}"
    - run wound([foe], force(card))
    - run wound([card], force(foe))
  enrage(cards):
    - for: c in cards
      do: set c.fury to min(c.fury + 1, most_fury)
  shake(player, blows):
    - say: "{player} loses {blows} nerve"
    - set player.nerve to max(player.nerve - blows, 0)

answers:
  block(raider):
    about: Stop the raid with an animal that is not tired. It tires, and the two fight.
    choose: {card: me.field}
    require:
      rested: {about: A tired animal cannot block., is: not card.tired}
      reach: {about: Only an animal that flies can block one that flies., is: card.flies or not raider.flies}
    say: "{me} blocks with {card}"
    advice: trade(card, raider) + hurt(me, force(raider))
    do:
      - set card.tired to true
      - run fight(raider, card)
  sting:
    about: Deal 2 wounds to an enemy.
    choose: {target: standing(next)}
    say: "{me} deals 2 wounds to {target}"
    advice: harm(target, 2) + worth(target) // 4
    do: run wound([target], 2)
  startle:
    about: Tire an enemy.
    choose:
      target: list(c for c in next.field if not c.tired)
    say: "{me} tires {target}"
    advice: force(target) + life(target)
    do: set target.tired to true

effects:
  wolf:
    about: The pack grows, and the other wolves gain 1 fury.
    arrives_in: field
    when: card.rank == wolf and size(its(player, wolf)) > 1
    do: run enrage(its(player, wolf) - [card])
  adder:
    about: The Adder bites as it comes.
    arrives_in: field
    when: card.rank == adder and standing(rival(player))
    do: ask player to sting
  owl:
    about: The Owl swoops as it comes.
    arrives_in: field
    when: card.rank == owl and any(not c.tired for c in rival(player).field)
    do: ask player to startle
  stag:
    about: The Stag heals every animal on its side.
    arrives_in: field
    when: card.rank == stag and any(c.wounds > 0 for c in zone)
    do:
      - for: c in zone
        do: set c.wounds to 0
  badger:
    about: A Badger gains 1 fury for its fallen friend.
    arrives_in: fallen
    when: its(player, badger)
    do: run enrage(its(player, badger))
  vulture:
    about: A Vulture circles over the fallen.
    arrives_in: fallen
    when: its(rival(player), vulture)
    do: run shake(player, size(its(rival(player), vulture)))
  wasp:
    about: The Wasp stings as it falls.
    arrives_in: fallen
    when: card.rank == wasp and standing(rival(player))
    do: ask player to sting
  toad:
    about: The Toad's poison deals 1 wound to each enemy.
    arrives_in: fallen
    when: card.rank == toad and standing(rival(player))
    do: run wound(rival(player).field, 1)
  beetle:
    about: The Beetle bursts, and deals 2 wounds to every animal.
    arrives_in: fallen
    when: card.rank == beetle
    do: run wound(player.field + rival(player).field, 2)
  crow:
    about: The Crow's last call brings a card.
    arrives_in: fallen
    when: card.rank == crow and wood
    do: deal 1 from wood to player.hand

phases:
  play:
    about: Call animals, raid and attack in any order. Then end your turn.
    turn_start:
      - for: c in me.field
        do: set c.tired to false
      - set food to min((turns + 5) // 2, most_food)
      - deal 1 from wood to me.hand
    actions:
      call:
        about: Pay an animal's cost, and put it in your field.
        choose: {card: me.hand}
        require:
          fed:
            about: You must have the food that an animal costs.
            refusal: That {card} costs {card.cost} food, and you have {food}.
            is: card.cost <= food
          room:
            about: Your field must have room.
            refusal: Your field holds only {field_size} animals.
            is: size(me.field) < field_size
        say: "{me} calls {card}"
        advice: 2000 + card.cost
        do:
          - add -card.cost to food
          - move card to me.field
          - set card.shy to card.rank != hare
          - keep turn
      raid:
        about: Tire an animal to cost your rival its might in nerve, unless it is blocked.
        choose: {card: me.field}
        require: {able: can_fight(card)}
        say: "{me} raids with {card}"
        advice: raid_gain(card) + 1
        do:
          - set card.tired to true
          - keep turn
          - invite: next to block(card)
            else: run shake(next, force(card))
      attack:
        about: Tire an animal to make it fight a tired enemy.
        choose: {card: me.field, target: next.field}
        require:
          able: can_fight(card)
          exposed: {about: Only a tired animal can be attacked., is: target.tired}
        say: "{me} attacks {target} with {card}"
        advice: trade(card, target)
        do:
          - set card.tired to true
          - run fight(card, target)
          - keep turn
      forage:
        about: Pay 2 food to draw a card.
        when: food >= forage_cost and wood
        say: "{me} pays {forage_cost} food for a card"
        advice: 1500
        do:
          - add -forage_cost to food
          - deal 1 from wood to me.hand
          - keep turn
      end_turn:
        about: Each of your animals that is not tired heals 1 wound.
        say: "{me} ends the turn"
        do:
          - for: c in me.field
            do: set c.shy to false
          - for: c in me.field if c.wounds > 0 and not c.tired
            do: add -1 to c.wounds
          - if: not wood
            then: end game

ending:
  when: any(p.nerve == 0 for p in players)
  score: player.nerve
  score_name: nerve

labels:
  no_food: {when: food == 0, text: no food left}

invariants:
  the_beaten_have_fallen: all(life(c) > 0 for p in players for c in p.field)
  fields_have_room: all(size(p.field) <= field_size for p in players)
  only_the_field_has_counters: all(c.wounds == 0 and not c.tired for p in players for c in p.hand + p.fallen)

rulebook:
  aim:
    nerve: Each player starts with {starting_nerve} nerve. Bring your rival's down to 0.
  setup:
    deal:
      text: >
        Shuffle all the cards into one face-down pile, the wood, and deal 4 each. Keep some counters
        at hand for wounds and fury, and turn a tired animal sideways.
      covers: [deal, zones, vars]
  turn:
    start:
      text: >
        Your animals stop being tired. Draw a card, and take your food: 2 in the first turn of the
        game, 3 in each of the next two turns, 4 in the two after that, and so on up to {most_food}.
        Food that you do not spend is lost. Then do these as often as you like, in any order:
      list:
        - >
          Call: pay the cost of an animal in your hand, and put it in your field, which holds
          {field_size}. It is shy until your turn ends, and so cannot raid or attack.
        - >
          Raid: tire one of your animals. Your rival may block with one that is not tired, which
          then tires too, and the two fight. Otherwise your rival loses its might in nerve. Only an
          animal that flies can block one that flies.
        - "Attack: tire one of your animals, and make it fight a tired enemy. Nobody can block."
        - "Forage: pay {forage_cost} food, and draw a card."
      covers: [play.turn_start, play.call, play.raid, play.attack, play.forage, can_fight, block]
    end:
      text: When you end your turn, each of your animals that is not tired heals 1 wound.
      covers: play.end_turn
  special:
    title: Fights and falls
    fight:
      text: >
        In a fight, each animal deals its might in wounds to the other, tired or not. Each fury adds
        1 to might, and an animal has at most {most_fury}. An animal falls when its wounds reach its health.
      covers: [fight, wound, force, enrage]
    chain:
      text: >
        “Comes” acts when the animal is called, and “Falls” when it falls. Its owner makes any
        choice. Its friends are on the same side, and its enemies on the other. Clear away the
        beaten animals of the player whose turn it is, and follow their texts; then the rival's.
        Repeat this until no more fall. An animal that is beaten no longer counts for any text.
      covers: [clear_the_field, effects, sting, startle]
    beetles: {example: one fall sets off another}
  end:
    winner:
      text: >
        The game ends when a player has no nerve left, or when a turn ends with the wood empty.
        Whoever has more nerve wins, and a tie is shared.
      covers: ending
  reference:
    turn: {text: "Your animals stop being tired. Draw, and take food. Call, raid, attack and forage.", covers: play.turn_start}
    raid: {text: "A raid costs nerve, unless an animal that is not tired blocks it.", covers: play.raid}
    attack: {text: Only a tired animal can be attacked., covers: play.attack}
    rest: {text: An animal that ends your turn untired heals 1 wound., covers: play.end_turn}

examples:
  twins are told apart by their counters:
    given:
      zones:
        field.0: [wolf: {tired: true}, wolf: {fury: 1}]
        field.1: [boar: {tired: true}, boar: {tired: true, wounds: 1}, bear]
      rest: wood
    moves_are: [raid wolf.2, attack wolf.2 boar, attack wolf.2 boar.2, end_turn]
    refused: {raid wolf: tired, attack wolf.2 bear: exposed}
    play: [attack wolf.2 boar.2]
    expect:
      - size(players[1].field) == 2 and players[1].field[0].wounds == 0
      - size(me.field) == 1 and me.field[0].fury == 0
  one fall sets off another:
    given:
      zones:
        field.0: [hare, badger]
        field.1: [beetle: {tired: true}, toad, wolf: {wounds: 1}]
      rest: wood
    play: [attack hare beetle]
    expect:
      - not players[1].field
      - me.field.top.wounds == 3 and me.field.top.fury == 1
  a fallen wasp stings where its owner chooses:
    given:
      zones: {field.0: [tortoise, crow], field.1: [wasp]}
      rest: wood
    play: [raid tortoise, block wasp, sting crow]
    expect:
      - me.fallen.top.rank == crow and size(me.hand) == 1
      - me == players[0]
  only a flier blocks a flier:
    given:
      zones: {field.0: [owl], field.1: [bear]}
      vars: {nerve.1: 2}
      rest: wood
    play: [raid owl]
    winners: [0]
  an animal is shy when it comes, but for the hare:
    given:
      zones: {hand.0: [hare, wolf], field.0: [wolf: {tired: true}]}
      vars: {food: 3}
      rest: wood
    play: [call hare, call wolf]
    then_moves_are: [raid hare, end_turn]
    expect: me.field[0].fury == 1 and me.field[2].fury == 0
  an animal that rests heals:
    given:
      zones: {field.0: [bear: {wounds: 3}, bear: {wounds: 3, tired: true}]}
      rest: wood
    play: [end_turn]
    expect: players[0].field[0].wounds == 2 and players[0].field[1].wounds == 3
