rulekit: 1
extends: support/base.yaml
players: {min: 1, max: 2, default: 2}
require:
  company:
    about: Nobody plays alone.
    is: size(players) > 1
