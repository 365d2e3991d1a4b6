rulekit: 1
players: 2
ranks: [1, 2]
