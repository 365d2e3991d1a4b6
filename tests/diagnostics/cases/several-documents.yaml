rulekit: 1
extends: support/base.yaml
---
name: Another
