rulekit: 1
extends: standard-pack
name: Durak
about: >
  Attack the player on your left, who must beat every card or take them all. The last player to hold
  cards is the fool. This is the throw-in game, each for themselves: everyone but the defender may
  add cards of the ranks on the table, one at a time, and the attacker has first say. An attack
  cannot be passed on, and the lowest trump starts.
players: {min: 2, max: 6, default: 3}

ranks: [6, 7, 8, 9, 10, J, Q, K, A]

zones:
  stock: {seen_by: nobody, layout: stack}
  turn_up: {seen_by: all, layout: row, about: "It shows the trump suit, and is drawn last."}
  attacks: {seen_by: all, layout: row, about: The cards played at the defender.}
  defences: {seen_by: all, layout: row, about: The cards that beat them.}
  discards: {seen_by: nobody, layout: aside, about: Attacks that were beaten off.}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}

deal:
  from: stock
  each_player: {hand: 6}

vars:
  trump: {type: suit}
  attacker: {type: player}
  defender: {type: player}
  taking: {start: false, layout: aside, about: Whether the defender has given up.}

define:
  table: attacks + defences
  from_attacker: list(left_of(attacker, p.seat) for p in players)
  attackers: from_attacker - [defender]
  room:
    about: An attack has six cards at most, and no more than the defender could answer.
    is: size(attacks) < 6 and size(attacks) - size(defences) < size(defender.hand)
  throwers: list(p for p in attackers if p.hand and room)
  # For advice: spend low cards first, and trumps last.
  worth(card): order(card.rank) + (size(ranks) if card.suit == trump else 0)

rules:
  beats(card, threat):
    higher:
      about: Beat a card with a higher one of its suit.
      refusal: That is not higher than the {threat}.
      is: card.rank > threat.rank
    other_suit:
      about: Only a trump beats a card of another suit.
      refusal: Beat the {threat} in its own suit or with a trump. Trumps are {trump}.
      when: card.suit != threat.suit
      is: card.suit == trump

procedures:
  give_up:
    about: The defender takes the table once nobody adds to it, and loses the turn to attack.
    do:
      invite: throwers to throw_in
      else:
        - move table to defender.hand
        - run end_bout
        - give turn to left_of(defender)
  end_bout:
    about: Hands are filled to six, the attacker's first and the defender's last.
    do:
      - for: p in attackers + [defender]
        do:
          - fill p.hand to 6 from stock
          - fill p.hand to 6 from turn_up
      - set taking to false
      - goto attack

answers:
  throw_in:
    about: Add a card to the attack.
    choose:
      card: me.hand
    require:
      on_the_table:
        about: Throw in only a rank that is on the table.
        is: any(c.rank == card.rank for c in table)
    say: "{me} throws in {card}"
    # Keep aces and trumps while there are cards to draw.
    advice: (8 if turn_up else 18) - worth(card)
    do:
      - move card to attacks
      - if: taking
        then: later run give_up

phases:
  start:
    about: A card is turned up for trumps. Six players leave none, so the dealer shows one.
    enter:
      - deal 1 from stock to turn_up
      - pick card from (turn_up if turn_up else players[-1].hand)
      - show card
      - set trump to card.suit
      - let lowest = min(c for p in players for c in p.hand if c.suit == trump)
      - for: p in players if lowest in p.hand
        do:
          - show lowest
          - give turn to p
    exits:
      dealt: {goto: attack}

  attack:
    about: The attacker leads at the next player who has cards.
    sits_out: not player.hand
    actions:
      attack:
        about: Lead any one card.
        choose:
          card: me.hand
        say: "{me} attacks with {card}"
        advice: size(c for c in me.hand if c.rank == card.rank) - worth(card)
        do:
          - set attacker to me
          - set defender to next
          - move card to attacks
          - goto defence

  defence:
    about: The defender answers each card. One who beats them all attacks next.
    first: defender
    actions:
      beat:
        about: Cover the last card of the attack.
        choose:
          card: me.hand
        require:
          beats: beats(card, attacks.top)
        say: "{me} beats {attacks.top} with {card}"
        advice: 20 - worth(card)
        do:
          - move card to defences
          - keep turn
          - invite: throwers to throw_in
            else:
              - say: "{me} has beaten off the attack"
              - move table to discards
              - run end_bout
      take:
        about: You may always give up, and take the table with whatever is still thrown in.
        say: "{me} gives up"
        do:
          - set taking to true
          - run give_up

ending:
  about: >
    When an attack is over and only one player has cards, that is the fool, and the others share the
    win. If nobody has any, it is a draw.
  when: not attacks and size(p for p in players if p.hand) <= 1
  score: size(player.hand)
  score_name: cards left
  winner: lowest
  max_moves: 2000

labels:
  gives_up: {per: player, when: taking and player == defender, text: gives up}
  out: {per: player, when: not (player.hand or turn_up or attacks), text: out}

invariants:
  one_card_to_beat: not table or size(attacks) == size(defences) + 1
  the_defender_has_a_card: not attacks or (size(attacks) <= 6 and defender.hand)
  defences_hold: all(beats(defences[n - 1], attacks[n - 1]) for n in 1..size(defences))
  hands_are_filled: table or not turn_up or all(size(p.hand) >= 6 for p in players)

rulebook:
  aim:
    fool:
      text: Get rid of your cards. The last player to hold any is the durak, the fool.
      covers: ending.when
  setup:
    deal:
      text: >
        Shuffle, and deal six cards each. The rest lie face down as the stock. From low to high the
        ranks are {ranks}.
      covers: deal
    trumps:
      when: size(players) < 6
      text: Turn up one card of the stock. Its suit is trumps, and it is the last card to be drawn.
      covers: start
    no_stock:
      when: size(players) == 6
      text: >
        No cards are left, so the last seat shows one of theirs at random, and its suit is trumps.
      covers: start
    first:
      text: >
        Whoever holds the lowest trump shows it and attacks first. If nobody has a trump, seat 0
        does.
      covers: start
  turn:
    title: An attack
    attack:
      text: >
        The attacker leads any one card at the defender, who is the next player to the left with
        cards.
      covers: phases.attack
    defend:
      text: >
        The defender either beats the card with one from their hand, or gives up. They may give up
        although they could beat it.
      covers: defence
    beats:
      text: >
        A card is beaten by a higher card of its own suit. A card that is not a trump is also beaten
        by any trump.
      covers: rules.beats
    beating:
      example: a higher card of the suit beats, and so does any trump
    throw_in:
      text: >
        Each time that a card is beaten, anyone but the defender may throw in one more, of a rank
        that is already on the table, in attack or in defence. The attacker has first say, then the
        others clockwise. The defender must beat that card too, or give up.
      covers: [throw_in, throwers]
    room:
      text: An attack has six cards at most, and never more unbeaten cards than the defender holds.
      covers: room
    beaten_off:
      text: >
        If every card is beaten and nobody adds one, all the cards on the table leave the game. The
        defender attacks next.
      covers: defence.beat
    give_up:
      text: >
        If the defender gives up, the others may still throw in, within the same limits. The
        defender then takes every card on the table, and the player on their left attacks next.
      covers: give_up
    draw:
      text: >
        After each attack everyone draws up to six, while the stock lasts: the attacker first, then
        the others clockwise, and the defender last. A player who then has no cards is out, and is
        passed over.
      covers: end_bout
  end:
    winner:
      text: >
        When an attack is over and only one player has cards, that player is the fool, and the
        others share the win. If nobody has any, all share it. A score is the number of cards left.
      covers: ending
  reference:
    beats:
      text: Beat a card with a higher one of its suit, or with a trump.
      covers: rules.beats
    throw_in:
      text: Throw in only ranks that are on the table, six cards at most.
      covers: [throw_in, room]
    outcome:
      text: Beat them all and you attack next. Give up and you take them all.
      covers: [defence, give_up]
    draw:
      text: >
        Draw to six: attacker first, defender last.
      covers: end_bout

examples:
  the lowest trump starts:
    expect:
      - trump == turn_up.top.suit and size(stock) == 17
      - min(c for p in players for c in p.hand if c.suit == trump) in me.hand
  a higher card of the suit beats, and so does any trump:
    given:
      phase: defence
      player: 1
      vars: {trump: spades, attacker: 0, defender: 1}
      zones: {attacks: [9H], hand.0: [6C], hand.1: [6S, 7H, 10H, AD], hand.2: [6D]}
      rest: discards
    moves_are: [beat 6S, beat 10H, take]
    refused: {beat 7H: higher, beat AD: other_suit}
  either rank on the table may be thrown in, by the attacker first:
    given: &bout
      <<: &spades {phase: attack, vars: {trump: spades}, rest: discards}
      zones: {hand.0: [9H, 9C, KD], hand.1: [10H, 7D, AC], hand.2: [9D, 10D, 6C]}
    play: [attack 9H, beat 10H, decline]
    then_moves_are: [throw_in 9D, throw_in 10D, decline]
  a defender who beats everything attacks next:
    given: *bout
    play: [attack 9H, beat 10H, throw_in 9C, beat AC, decline]
    expect:
      - not table and 9H in discards and AC in discards
      - me == players[1]
  a defender who gives up takes no more cards than they could have answered, and misses a turn:
    given: *bout
    play: [attack 9H, beat 10H, throw_in 9C, take, throw_in 9D]
    expect:
      - size(players[1].hand) == 6 and 10D in players[2].hand
      - me == players[2]
  the attacker draws first, the defender last, and the turn-up goes last of all:
    given:
      <<: *spades
      zones: {stock: [7C, 8C], turn_up: [6S], hand.0: [9H, JC, QC, KC, AC], hand.1: [10H],
              hand.2: [6D]}
    play: [attack 9H, beat 10H]
    expect:
      - 7C in players[0].hand and 8C in players[0].hand and 6S in players[2].hand
      - not players[1].hand and me == players[2]
  the last player with cards is the fool:
    given:
      <<: *spades
      zones: {hand.0: [9H], hand.2: [6D]}
    play: [attack 9H, take]
    winners: [0, 1]
  beating the last card with the last card is a draw:
    players: 2
    given:
      <<: *spades
      zones: {hand.0: [9H], hand.1: [6S]}
    play: [attack 9H, beat 6S]
    winners: [0, 1]
