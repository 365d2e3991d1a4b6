rulekit: 1
about: The usual 52 cards, aces high.

ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
suits: [clubs, diamonds, hearts, spades]
