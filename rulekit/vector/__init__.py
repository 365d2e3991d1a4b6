"""Many games stepped in one call, into NumPy arrays. See docs/learning.md."""

from rulekit.vector.encoding import VectorEncoder
from rulekit.vector.env import Step, VectorEnv
from rulekit.vector.errors import EpisodeFailed, IllegalAction

__all__ = ["EpisodeFailed", "IllegalAction", "Step", "VectorEncoder", "VectorEnv"]
