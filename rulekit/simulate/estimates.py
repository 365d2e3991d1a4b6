"""A measured value with its interval. Pickled results name this module, so it must not move."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value and its 95% confidence interval. What too few games cannot give is None."""

    value: float | None
    low: float | None
    high: float | None

    def excludes(self, value: float) -> bool:
        """Whether there is an interval, and `value` lies outside it."""
        return not (self.low is None or self.high is None or self.low <= value <= self.high)
