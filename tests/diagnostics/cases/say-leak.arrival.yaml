rulekit: 1
extends: support/base.yaml
effects:
  refill:
    after: play
    do: deal 1 from draw to me.hand
  lucky:
    arrives_in: [hand, pile]
    when: card.rank == 4
    do: {say: A four!}
