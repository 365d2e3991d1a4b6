rulekit: 1
extends: support/base.yaml
invariants:
  a: ! pile
  b: !pile
about: !!python/name:os.getcwd
