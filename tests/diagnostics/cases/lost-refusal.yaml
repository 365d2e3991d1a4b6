rulekit: 1
extends: support/quoting.yaml
zones:
  pile: {seen_by: nobody}
