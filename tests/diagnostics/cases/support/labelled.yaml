rulekit: 1
extends: base.yaml
define:
  limit: 3
  spare: size(draw)
labels:
  limit: up to {limit}
procedures:
  remark:
    commentary: true
    say: There are {spare} to spare
effects:
  remarked: {after: play, do: run remark}
