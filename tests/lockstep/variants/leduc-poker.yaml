rulekit: 1
extends: leduc-poker
about: Counted in half chips, since OpenSpiel halves an odd chip when two split a pot.
define:
  ante: 2
