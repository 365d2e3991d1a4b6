rulekit: 1
extends: support/base.yaml
phases:
  play:
    actions:
      play:
        choose:
          rank: ranks
        say: "{me} asks for a {rank}"
        do: move (c for c in next.hand if c.rank == rank) to me.hand
