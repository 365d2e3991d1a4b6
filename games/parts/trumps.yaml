rulekit: 1
extends: tricks
about: Trick-taking with a trump suit, which the game sets before play begins.

vars:
  trump: {type: suit}

define:
  height(card): order(card.rank) + (20 if suit_of(card) == trump else 0)

rules:
  power(card):
    trumps:
      about: A trump beats every card of the other suits.
      when: suit_of(card) == trump
      is: 20 + order(card.rank)

rulebook:
  turn:
    power: >
      The highest trump in a trick takes it. If it has no trump, the highest card of the suit that
      was led does. You never have to play a trump, unless trumps were led.
