rulekit: 1
extends: support/base.yaml
vars:
  debt: {per: player, start: 0, seen_by: owner}
answers:
  accept(price):
    when: price < 3
    do: add price to me.debt
phases:
  play:
    actions:
      offer:
        choose:
          price: 1..5
        do: ask next to accept(price)
