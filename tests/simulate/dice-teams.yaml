rulekit: 1
extends: dice.yaml
players: {min: 4, max: 4, default: 4}
teams: 2
ending:
  score: sum(p.thrown for p in player.team.players)
