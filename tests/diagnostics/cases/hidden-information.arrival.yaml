rulekit: 1
extends: support/base.yaml
answers:
  match(card):
    when: card.rank == 4
effects:
  refill:
    after: play
    do: deal 1 from draw to me.hand
  offer:
    arrives_in: hand
    do: invite others to match(card)
