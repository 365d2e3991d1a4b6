# Format version 1, with every key and step. Never edit this file: it must load for ever.
rulekit: 1
name: Every key
about: Two teams shed cards for two rounds.
extends: rules-v1-base.yaml
players: {min: 2, max: 4, default: 4}
teams: 2

options:
  packs: {default: 1, min: 1, max: 2, about: Packs shuffled together.}
  noisy: {default: true}
  pace: {default: slow, choices: [slow, fast]}
require:
  even_teams: {about: The teams must be equal., is: size(players) != 3 or noisy}

ranks: [1, 2, 3, 4, J, K]
suits: [cups, {name: coins, letter: D}, {swords: S}]
deck:
  pack: {copies: packs}
  jokers: {ranks: [joker], suits: none, copies: 2}

zones:
  spare: remove
  draw: {seen_by: nobody, restock: spent, layout: stack}
  pile: {seen_by: nobody, top_seen_by: all}
  spent: {seen_by: all, layout: aside}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}
  prize: {per: player, seen_by: team, lies_on: hand}

deal:
  from: draw
  each_player: {hand: 3}
  table: {pile: 1}

vars:
  points: {per: team, start: 0, min: 0, max: 1000}
  round: {start: 0, layout: aside}
  mood: {type: [calm, wild], start: calm, seen_by: all}

define:
  worth(rank): {about: What a card scores., is: order(rank) + 1}
  in_hands: sum(size(p.hand) for p in players)

rules:
  fits(card):
    about: Whether a card may be played.
    joker: {about: A joker needs a calm table., when: card.rank == joker, is: mood == calm}
    anything: {is: true, before: joker}

procedures:
  lay(card):
    about: Plays one card.
    do:
      - show card
      - move card to pile
      - add worth(card.rank) to me.team.points
  tidy: move pile under spent

effects:
  king:
    after: lay
    when: card.rank == K
    do:
      - reverse
      - skip
      - run tidy
  jack:
    after: [shed.play]
    when: card.rank == J
    do:
      - pick rival from [p for p in players if p.team != me.team]
      - show me.hand to rival
      - give turn to rival
      - set mood to wild if mood == calm else calm

phases:
  shed:
    enter: shuffle draw
    first: players[round]
    turn_start: fill me.prize to 1 from draw
    sits_out: not player.hand
    actions:
      play:
        when: me.hand
        choose:
          card: {about: Any card in hand., from: me.hand, seen_by: all}
        require:
          fits: fits(card)
        say: "{me} plays {card}"
        advice: worth(card.rank)
        do:
          - run lay(card)
          - if: card.rank == 1 and pace == fast
            then: keep turn
            else: skip 0
      give_up:
        last_resort: true
        do:
          - while: me.hand
            do: move first(me.hand) to spent
          - deal 1 from draw to spent
          - if: in_hands == 0
            then: goto count
    exits:
      all_out: {when: in_hands == 0, goto: count}
  count:
    enter:
      - for: p in players if p.prize
        do:
          - let bonus = worth(p.prize.top.rank)
          - add bonus to p.team.points
          - say: "{p} gains {bonus}"
      - add 1 to round
      - if: round == 2
        then: end game
        else: redeal
    exits:
      again: {goto: shed}

ending:
  when: any(t.points > 900 for t in teams)
  score: player.team.points
  winner: highest
  max_moves: 200
  payoff: {is: player.team.points, min: 0, max: 1000}

invariants:
  hands_never_grow: all(size(p.hand) <= 3 for p in players)

examples:
  a wild table refuses the joker:
    about: Every key of an example.
    players: 2
    options: {pace: fast}
    seed: 3
    given:
      phase: shed
      player: 0
      vars: {mood: wild}
      zones: {hand.0: [2C, joker], hand.1: [3D]}
      rest: draw
    moves_are: [play 2C]
    refused: {play joker: joker}
    play: [play 2C]
    repeat: 1
    then_moves_are: [play 3D]
    expect: [size(pile) == 1]
    over: false
  the last card ends the game:
    players: 2
    given:
      vars: {round: 1}
      zones: {hand.0: [2C]}
      rest: draw
    play: play 2C
    finished: true
    scores: [2, 0]
    winners: [0]
