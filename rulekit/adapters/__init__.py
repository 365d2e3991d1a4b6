"""Any game as an environment for reinforcement learning or game theory. See docs/learning.md.

Each of the modules `gymnasium`, `pettingzoo` and `openspiel` needs the extra of its name, and
raises MissingExtra on import without it.
"""
