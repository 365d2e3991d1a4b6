rulekit: 1
extends: support/base.yaml
zones:
  rack: {per: player, seen_by: owner, sorted: true}
vars:
  age: {per: card, start: 0}
  plan: {per: card, start: 0, seen_by: owner}
phases:
  play:
    actions:
      by_place: {when: "next.rack[0].age == 1"}
      by_plan: {when: any(c.plan == 1 for c in next.rack)}
      allowed: {when: any(c.age == 1 for c in next.rack) and me.rack.top.plan == 1}
