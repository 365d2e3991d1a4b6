rulekit: 1
extends: hanabi
about: A planted fault. A discard wipes out what was known of the oldest card's colour.
effects:
  forget:
    after: discard
    do: set me.hand[0].colour to none
