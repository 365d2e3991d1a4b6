rulekit: 2
novelty: true
