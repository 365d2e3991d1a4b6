rulekit: 1
players: 1
ranks: [A]
zones: {}
deal: {}
phases: {}
ending: {}
