# Extended by rules-v1.yaml. Never edit this file.
rulekit: 1
zones:
  spare: {seen_by: all}
