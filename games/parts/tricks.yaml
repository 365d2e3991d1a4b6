rulekit: 1
extends: match
about: >
  Trick-taking. Each plays a card, following suit if they can; the strongest card takes the
  trick, and its player leads to the next. A game supplies `appeal(card)`, its advice.

zones:
  stock: {seen_by: nobody, layout: aside}
  trick: {seen_by: all, layout: row}
  hand: {per: player, seen_by: owner, sorted: true, layout: fan}
  won: {per: player, seen_by: all, sorted: true, layout: aside}

vars:
  taker: {type: player, layout: aside, about: Whose card is winning the trick.}
  tricks: {per: player, start: 0, about: Tricks taken in this deal.}

define:
  suit_of(card): card.suit
  led: first(suit_of(c) for c in trick)
  takes_over(card): all(power(card) > power(c) for c in trick)
  trick_size: size(players)

rules:
  playable(card):
    follow_suit:
      about: You must follow the suit that was led, if you can.
      refusal: You must follow {led}, the suit that was led.
      is: suit_of(card) == led or not any(suit_of(c) == led for c in me.hand)
  power(card):
    discard:
      about: A card of another suit cannot take the trick.
      is: 0
    suit_led:
      about: The highest card of the suit led takes the trick.
      when: suit_of(card) == led
      is: 1 + order(card.rank)

effects:
  fresh_count:
    about: Tricks are counted afresh in each deal.
    after: prepare
    do:
      - for: p in players
        do: set p.tricks to 0
  trick_taken:
    about: Whoever takes a trick leads to the next.
    after: play
    when: size(trick) == trick_size
    do:
      - say: "{taker} takes the trick"
      - move trick to taker.won
      - add 1 to taker.tricks
      - give turn to taker
      - set taker to none

phases:
  play:
    about: Follow suit if you can.
    first: left_of(dealer)
    actions:
      play:
        about: Play a card to the trick.
        choose:
          card: me.hand
        require:
          playable: playable(card)
        say: "{me} plays {card}"
        advice: appeal(card)
        do:
          - if: takes_over(card)
            then: set taker to me
          - move card to trick
    exits:
      played_out:
        when: not trick and not me.hand
        goto: scoring

invariants:
  whole_tricks: all(size(p.won) == p.tricks * trick_size for p in players)

rulebook:
  turn:
    title: Playing the tricks
    lead:
      text: The player on the dealer's left leads to the first trick.
      covers: play.first
    trick:
      text: >
        The leader plays a card face up, and each other player in turn, clockwise, adds one. Those
        cards are a trick. Whoever takes it leads to the next, until the hands are empty.
      covers: [play.play, play.played_out, trick_taken, fresh_count]
    playable:
      text: >
        You may play any card from your hand, except as follows:
      quote: playable
    power:
      text: >
        The highest card of the suit that was led takes the trick. A card of another suit never
        does.
      covers: power
