rulekit: 1
extends: [support/any-one.yaml, support/no-hearts.yaml]
clashes:
  no_hearts over any_one: A heart never leads.
  a 1 is plaid: A heart never leads.
