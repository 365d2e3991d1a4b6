rulekit: 1
extends: dice.yaml
effects:
  rare_fault:
    after: throw
    do:
      - pick risk from 0..499
      - add 1 // risk to me.thrown
