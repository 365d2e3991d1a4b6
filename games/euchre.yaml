rulekit: 1
extends: trumps
name: Euchre
about: >
  Name trumps and take three of the five tricks with your partner. First side to 10 wins. These are
  the North American rules: 24 cards, no joker, and only the maker may go alone. A dealer who takes
  the upcard keeps it, and the dealer's left leads, even against a lone hand.
players: 4
teams: 2

options:
  target: {default: 10, min: 1, max: 50, about: The points that win the match.}
  stick_the_dealer: {default: true, about: The dealer must name trumps if nobody else will.}

ranks: [9, 10, J, Q, K, A]
suits: [clubs, diamonds, hearts, spades]

zones:
  upcard: {seen_by: all, layout: stack}

deal:
  from: stock
  each_player: {hand: 5}
  table: {upcard: 1}

vars:
  points: {per: team}
  maker: {type: player, about: Who named trumps.}
  alone: {start: false, about: Whether the maker plays without a partner.}

define:
  red(suit): suit in [diamonds, hearts]
  bower(card, suit): card.rank == J and red(card.suit) == red(suit)
  suit_of(card): trump if bower(card, trump) else card.suit
  partner(player): left_of(player, 2)
  trick_size: 3 if alone else 4
  made: sum(p.tricks for p in maker.team.players)
  award:
    about: Euchred makers give away 2. Three or four tricks score 1; all five 2, or 4 alone.
    is: 2 if made < 3 else 1 if made < 5 else 4 if alone else 2
  match_over: any(t.points >= target for t in teams)
  side_aces(suit): size(c for c in me.hand if c.rank == A and c.suit != suit)
  worth(card, suit): 3 if bower(card, suit) else 2 if card.suit == suit else 0
  strength(suit): sum(worth(c, suit) for c in me.hand) + side_aces(suit)
  holds_best_trump(suit): any(bower(c, suit) and c.suit == suit for c in me.hand)
  high_trumps_held(suit): >
    size(c for c in me.hand if c.suit == suit and c.rank in take_last(ranks, 2))
  suits_to_ruff(suit):
    about: The side suits of which I would hold no card.
    is: >
      size(s for s in suits
      if s != suit and not any(c.suit == s and not bower(c, suit) for c in me.hand))
  hand_rating(suit):
    about: For advice. The weights were fitted in simulation.
    is: >
      4 * strength(suit) + (6 if holds_best_trump(suit) else 0)
      + high_trumps_held(suit) + 2 * suits_to_ruff(suit)
  upcard_rating:
    about: The upcard helps whichever side is dealing.
    is: (4 if me.team == dealer.team else -3) * worth(upcard.top, upcard.top.suit)
  margin_over(needed, rating):
    about: Above 0 if the rating is enough, and else below, so that it never ties with passing.
    is: 2 * (rating - needed) + 1
  may_try_alone:
    about: A rival dealer may have taken up the best trump, which always wins a trick.
    is: holds_best_trump(trump) or me.team == dealer.team

rules:
  power(card):
    bowers:
      about: The jack of trumps is the highest trump, then the other jack of its colour.
      when: bower(card, trump)
      is: 41 if card.suit == trump else 40
  appeal(card):
    save:
      about: Throw the least useful card.
      is: -height(card)
    take:
      about: Take the trick cheaply, unless your partner has it.
      when: takes_over(card) and taker != partner(me)
      is: 100 - power(card)
    lead:
      about: Lead a bower for the makers, or else a high card of a side suit.
      when: not trick
      is: 9 if bower(card, trump) and me.team == maker.team else order(card.rank) - power(card)

procedures:
  prepare:
    - set trump to none
    - set maker to none
    - set alone to false
  make(suit):
    - set trump to suit
    - set maker to me
  score_deal:
    - if: maker
      then:
        - let team = maker.team if made >= 3 else left_of(maker).team
        - say: "The makers took {made} of the five tricks, so {team.players} score {award}"
        - add award to team.points
      else:
        - say: Nobody has named trumps, so nobody scores

phases:
  new_deal:
    exits:
      dealt: {goto: ordering}
  ordering:
    about: Accept the suit of the upcard as trumps, or pass.
    first: left_of(dealer)
    actions:
      pass: {about: Leave the choice to the next player., say: "{me} passes"}
      order_up:
        about: Make the upcard's suit trumps. The dealer takes the card.
        say: "{me} makes {upcard.top.suit} trumps"
        advice: margin_over(30, hand_rating(upcard.top.suit) + upcard_rating)
        do:
          - run make(upcard.top.suit)
          - goto exchange
    exits:
      turned_down: {when: turns == 4, goto: calling}
  exchange:
    about: The dealer gives up a card for the upcard.
    first: dealer
    actions:
      discard:
        about: Put a card from your hand face down under the stock.
        choose:
          card: me.hand
        say: "{me} discards {card} and takes {upcard.top}"
        advice: -height(card)
        do:
          - move card under stock
          - move upcard to me.hand
          - goto declaring
  calling:
    about: Name another suit as trumps, or pass.
    first: left_of(dealer)
    actions:
      pass:
        about: Leave the choice to the next player. A dealer who is stuck must name trumps.
        refusal: The dealer is stuck, and must name trumps.
        when: not (stick_the_dealer and me == dealer)
        say: "{me} passes"
      call:
        about: Make another suit trumps.
        choose:
          suit: suits
        require:
          new_suit:
            about: The suit that was turned down cannot be trumps.
            is: suit != upcard.top.suit
        say: "{me} makes {suit} trumps"
        advice: margin_over(25, hand_rating(suit))
        do:
          - run make(suit)
          - move upcard to stock
          - goto declaring
    exits:
      thrown_in: {when: turns == 4, goto: scoring}
  declaring:
    about: Play with your partner, or alone for four points if you take every trick.
    first: maker
    actions:
      with_partner: {about: Both of you play., say: "{me} plays with {partner(me)}"}
      go_alone:
        about: Your partner sits this deal out.
        say: "{me} goes alone"
        advice: margin_over(42, hand_rating(trump)) if may_try_alone else -1
        do: set alone to true
    exits:
      declared: {goto: play}
  play:
    sits_out: alone and player == partner(maker)

ending:
  score: player.team.points

labels:
  sits_out: {per: player, when: alone and player == partner(maker), text: sits out}
  bower_led: {zone: trick, when: trick and first(trick).suit != led, text: "{led} led"}

invariants:
  makers_have_trumps: (maker == none) == (trump == none)
  five_tricks: sum(p.tricks for p in players) <= 5

rulebook:
  aim:
    tricks:
      text: >
        In each deal one side names the trump suit, and must then take at least three of the five
        tricks. The other side tries to stop them.
      covers: award
  setup:
    deal:
      text: >
        Choose a dealer. Shuffle, and deal five cards to each player. Turn up one more, the upcard.
        The rest stay face down and are not used.
      covers: [deal, prepare]
  trumps:
    title: Choosing trumps
    order_up:
      text: >
        From the dealer's left round to the dealer, each player may pass, or order up the upcard,
        which makes its suit trumps. As soon as anyone orders it up, the dealer puts one card from
        their hand face down and then takes the upcard. The upcard itself may not be the card put
        down.
      covers: [ordering, exchange]
    call:
      text: >
        If all four pass, the upcard is turned down. From the dealer's left again, each may pass, or
        name any suit but the upcard's as trumps. Nobody takes the upcard.
      covers: calling
    stuck:
      when: stick_the_dealer
      text: If the other three pass again, the dealer is stuck, and must name a suit.
      covers: calling.pass
    thrown_in:
      when: not stick_the_dealer
      text: If all four pass again, the cards are thrown in. That deal is over, and nobody scores.
      covers: [calling.pass, calling.thrown_in]
    sticking:
      example: the dealer is stuck, but not with the suit turned down
    alone:
      text: >
        Whoever chose trumps is the maker, and their side are the makers. The maker, and nobody
        else, may now choose to go alone. The maker's partner then sits out the deal, and each trick
        has three cards.
      covers: [declaring, play.sits_out, trick_size]
  turn:
    lead: >
      The player on the dealer's left leads to the first trick, even against a lone maker. If that
      player sits out, the next one leads.
    power:
      text: >
        The highest trump takes the trick. If there is none, the highest card of the suit that was
        led takes it. From high to low:
      list:
        - "Trumps: the jack of trumps, the other jack of the same colour, then A, K, Q, 10, 9."
        - "Other suits: A, K, Q, J, 10, 9."
      covers: [power, ranks]
  special:
    title: The bowers
    bowers:
      text: >
        The jack of trumps is the right bower. The other jack of the same colour is the left bower,
        and for the whole deal it belongs to the trump suit, not to the suit printed on it. So
        leading it leads trumps, it must follow a trump lead like any other trump, and it does not
        count as a card of its printed suit when that suit is led. Hearts and diamonds are red;
        clubs and spades are black.
      covers: [suit_of, bower]
    left_bower:
      example: the left bower is a trump, and beats the ace
    printed_suit: {example: the left bower does not follow its printed suit}
  scoring:
    points:
      text: >
        Partners count their tricks together. Only one side scores in a deal:
      list:
        - "The makers take three or four tricks: they score 1, alone or not."
        - "The makers take all five: they score 2, or 4 if the maker went alone."
        - >
          The makers take fewer than three: they are euchred, and the other side scores 2, whether
          the maker was alone or not.
      covers: [scoring, score_deal, award]
    euchred: {example: makers with two tricks are euchred}
  end:
    target:
      when: not single_deal
      text: The match ends when a side has {target} or more.
      covers: match_over
    winner:
      text: The side with more points wins.
      covers: ending
  reference:
    trumps:
      text: >
        Trumps, from the top: right bower, left bower, A, K, Q, 10, 9.
      covers: [power, ranks]
    follow:
      text: Follow suit if you can. The left bower is a trump.
      covers: [playable, suit_of]
    points:
      text: >
        Makers: 1 for three or four tricks, 2 for five, 4 for five alone. Euchred: 2 to the others.
      covers: [award, score_deal]
    target:
      when: not single_deal
      text: The first side to {target} wins.
      covers: [match_over, ending]

examples:
  the left bower is a trump, and beats the ace:
    given:
      phase: play
      vars: {trump: hearts, maker: 0}
      zones: {hand.0: [AH, 9C], hand.1: [JD, AD], hand.2: [9H, 10C], hand.3: [KH, QC]}
      rest: stock
    play: [play AH, play JD, play 9H, play KH]
    expect:
      - players[1].tricks == 1
  the left bower does not follow its printed suit:
    given:
      phase: play
      player: 1
      vars: {trump: hearts, maker: 0, taker: 0}
      zones: {trick: [AD], hand.1: [JD, 9D]}
      rest: stock
    moves_are: [play 9D]
    refused: {play JD: follow_suit}
  the dealer is stuck, but not with the suit turned down:
    given:
      phase: calling
      player: 3
      turns: 3
      zones: {upcard: [9S]}
      rest: stock
    moves_are: [call clubs, call diamonds, call hearts]
    refused: {call spades: new_suit}
  a deal that nobody wants is thrown in:
    options: {stick_the_dealer: false}
    play: [pass, pass, pass, pass, pass, pass, pass, pass]
    expect:
      - deals == 1
      - dealer == players[0]
  makers with two tricks are euchred:
    given:
      phase: play
      vars: {trump: spades, maker: 0, tricks.0: 2, tricks.1: 2}
      zones: {hand.0: [AH], hand.1: [9S], hand.2: [KH], hand.3: [10D]}
      rest: stock
    play: [play AH, play 9S, play KH, play 10D]
    scores: [0, 2, 0, 2]
  a lone march scores four:
    options: {single_deal: true}
    given:
      phase: play
      vars: {trump: spades, maker: 0, alone: true, tricks.0: 4}
      zones:
        won.0: [9C, 10C, QC, KC, AC, 9D, 10D, JD, QD, KD, AD, 9H]
        hand.0: [JS]
        hand.1: [JC]
        hand.3: [AS]
      rest: hand.2
    play: [play JS, play JC, play AS]
    scores: [4, 0, 4, 0]
    winners: [0, 2]
