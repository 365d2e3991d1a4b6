"""A state as JSON data, and back. docs/python.md describes the format."""

from rulekit.game.positions.reading import read_position
from rulekit.game.positions.writing import write_position

__all__ = ["read_position", "write_position"]
