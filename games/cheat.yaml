rulekit: 1
extends: standard-pack
name: Cheat
about: >
  Also known as I Doubt It. Lay one to four cards face down and say what rank they are, truly or
  not. Anyone may call you a cheat, and whoever is wrong takes the pile. The first player with no
  cards wins, once their last claim has stood. In this tradition nobody may pass or lie about how
  many cards they lay, and a challenge changes neither the turn nor the claim to follow.
players: {min: 3, max: 8, default: 4}

options:
  rising: {default: false, about: "The claims must run ace, 2, 3 and so on, round and round."}

ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

zones:
  pile: {seen_by: nobody, layout: stack, about: The cards of earlier claims.}
  laid: {seen_by: nobody, layout: row, about: The cards that may be challenged.}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}

deal:
  from: pile
  each_player: {hand: all}

vars:
  claim: {type: rank, about: The rank that was claimed last.}

define:
  above(rank): ranks[(order(rank) + 1) % size(ranks)]
  held(rank): size(c for c in me.hand if c.rank == rank)
  truthful(cards, rank): all(c.rank == rank for c in cards)

rules:
  claimable(rank):
    neighbour:
      about: Claim the same rank as the last player, or one up or down. King and ace are neighbours.
      refusal: The last claim was {claim}. Claim the same rank, or one up or down.
      is: rank == claim or rank == above(claim) or above(rank) == claim
    in_order:
      about: Claim the next rank up.
      refusal: Claim the next rank up, which is {above(claim)}.
      when: rising
      is: rank == above(claim)
    opening:
      about: The first claim is aces.
      when: not claim
      is: rank == A

answers:
  challenge:
    about: Turn up the cards. If any is false their player takes the pile, and otherwise you do.
    say: "{me} calls {mover} a cheat"
    # Challenge what cannot be true, and what would win the game.
    advice: 1 if held(claim) + size(laid) > 4 or not mover.hand else -1
    do:
      - show laid
      - if: truthful(laid, claim)
        then:
          - say: It was true
          - move pile + laid to me.hand
        else:
          - say: It was a lie
          - move pile + laid to mover.hand

phases:
  play:
    about: Each player in turn lays cards with a claim, and the others may challenge it.
    actions:
      lay:
        about: Claim a rank, and lay any one to four cards face down.
        choose:
          rank: {from: ranks, seen_by: all}
          cards: {some: 1..4, from: me.hand}
        require:
          claimable: claimable(rank)
        say: "{me} claims {rank} with {cards}"
        # Lay all that you truly can. Failing that, lie with one card, and keep your sets whole.
        advice: size(cards) if truthful(cards, rank) else -size(cards) * held(cards[0].rank)
        do:
          - move cards to laid
          - set claim to rank
          - invite: others to challenge
            else: move laid to pile

ending:
  about: The first player with no cards wins. A score is the number of cards left.
  when: any(not p.hand for p in players)
  score: size(player.hand)
  score_name: cards left
  winner: lowest
  max_moves: 2000

labels:
  claimed: {zone: laid, when: zone, text: "{size(zone)} × {claim}?"}

invariants:
  claims_are_settled:
    about: Between turns, no cards wait for a challenge.
    is: not laid
  a_pile_has_a_claim: not pile or claim != none

rulebook:
  aim:
    out:
      text: Be the first to get rid of all your cards, by lying if need be.
      covers: ending.when
  setup:
    deal:
      text: >
        Shuffle, and deal out all the cards. Some players may get one more than others. Suits do not
        matter. The player in seat 0 starts, and play runs clockwise.
      covers: deal
  turn:
    lay:
      text: >
        Lay one to four cards face down, and claim that they are all of one rank. They may be any
        cards at all, but everyone sees how many there are. You may not pass.
      covers: play.lay
    opening:
      text: The first claim of the game must be aces.
      covers: claimable.opening
    neighbour:
      when: not rising
      text: >
        Each later claim must be the same rank as the last claim, or one up or one down. The ranks
        run {ranks}, and the last is next to the first.
      covers: claimable.neighbour
    rising:
      when: rising
      text: >
        Each later claim must be one rank up from the last claim. The ranks run {ranks}, and then
        start again.
      covers: [claimable.neighbour, claimable.in_order]
    challenge:
      text: >
        Any other player may then challenge you. If several do, the first to your left counts. The
        cards that you laid are turned up. If any is not of the rank claimed, you take them and the
        whole pile into your hand; if all are, the challenger does. With no challenge, they join the
        pile unseen.
      covers: challenge
    next:
      text: Whatever happens, the player on your left is next, and must follow your claim.
      covers: challenge
    lie:
      example: one false card makes a lie, and the liar takes the pile
  end:
    winner:
      text: >
        You win if you have no cards once your claim has gone unchallenged or proved true. Each
        player's score is the number of cards that they hold.
      covers: ending
  reference:
    lay:
      text: Lay one to four cards face down, and name a rank.
      covers: play.lay
    neighbour:
      when: not rising
      text: Start with aces. Then the same rank, or one up or down.
      covers: claimable
    rising:
      when: rising
      text: Start with aces. Then always one rank up.
      covers: claimable
    challenge:
      text: After a challenge, whoever was wrong takes the pile.
      covers: challenge

examples:
  the first claim is aces:
    given: {zones: {hand.0: [2C], hand.1: [3C], hand.2: [4C]}, rest: hand.3}
    moves_are: [lay A 2C]
  a claim that nobody challenges joins the pile:
    players: 3
    given: &nines
      vars: {claim: 8}
      zones: {pile: [8C, 2D], hand.0: [9C, 9D, KS], hand.1: [4C]}
      rest: hand.2
    refused: {lay K KS: neighbour}
    play: [lay 9 9C KS, decline, decline]
    expect:
      - size(pile) == 4 and claim == 9
      - me == players[1]
  one false card makes a lie, and the liar takes the pile:
    players: 3
    given: *nines
    play: [lay 9 9C 9D KS, decline, challenge]
    over: false
    expect:
      - size(players[0].hand) == 5 and not pile
      - me == players[1]
  a wrong challenger takes the pile:
    players: 3
    given: *nines
    play: [lay 9 9C 9D, challenge]
    expect:
      - size(me.hand) == 5 and 9C in me.hand
  a last lie wins if nobody challenges it:
    players: 3
    given: *nines
    play: [lay 7 9C 9D KS, decline, decline]
    winners: [0]
  a last truth wins although it is challenged:
    players: 3
    given:
      vars: {claim: K}
      zones: {pile: [KC], hand.0: [AC], hand.1: [4C]}
      rest: hand.2
    play: [lay A AC, challenge]
    winners: [0]
    scores: [0, 3, 49]
  rising claims leave no choice:
    players: 3
    options: {rising: true}
    given:
      vars: {claim: 8}
      zones: {hand.0: [8C], hand.1: [4C]}
      rest: hand.2
    refused: {lay 8 8C: in_order}
    play: [lay 9 8C]
