rulekit: 1
extends: support/prose.yaml
rulebook:
  aim: Win.
  turn:
    when: size(players) == 3
    empty: {covers: betting}
    typo: {txt: Bet.}
    open: The ante is {ante.
