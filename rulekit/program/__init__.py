"""The typed state machine, as frozen data that knows nothing of YAML or of any engine."""

from rulekit.program.machine import Program

__all__ = ["Program"]
