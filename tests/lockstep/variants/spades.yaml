rulekit: 1
extends: spades
about: Spades as OpenSpiel 2.0.2 plays it. It never notes that spades are broken.
define:
  broken: false
