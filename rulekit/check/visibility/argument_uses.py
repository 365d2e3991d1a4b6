"""What the steps do with a move's argument, which decides who is told it."""

from dataclasses import dataclass, field

from rulekit.program.steps import Audience


@dataclass(eq=False)
class Uses:
    """The uses of an argument, or of a value that an answer or a `later` step is given."""

    # The narrowest audience of the vars whose values it decides.
    into_vars: Audience = Audience.ALL
    picks_hidden_cards: bool = False
    picks_open_cards: bool = False
    # It is sure to be put in a var that all can see.
    published: bool = False
    # It was handed on as a public value, so steps that are already checked rely on that.
    assumed_public: bool = False
    # The values that it goes into, each with whether it is sure to be that very value.
    handed_to: list[tuple["Uses", bool]] = field(default_factory=list)

    def audience(self, public_by_nature: bool) -> Audience:
        """Who may be told it. Which player or zone has cards picked is `public_by_nature`."""
        if self.published:
            return Audience.ALL
        if self.picks_in_secret and not public_by_nature:
            return Audience.OWNER
        return max(Audience.OWNER, self.into_vars)

    @property
    def picks_in_secret(self) -> bool:
        return self.picks_hidden_cards and not self.picks_open_cards

    def with_handed_on(self) -> "Uses":
        """Its own uses and those of every value that it goes into."""
        reached, pending = set[tuple[Uses, bool]](), [(self, True)]
        while pending:
            if (entry := pending.pop()) not in reached:
                reached.add(entry)
                pending += [(uses, whole and entry[1]) for uses, whole in entry[0].handed_to]
        return Uses(
            min(uses.into_vars for uses, _ in reached),
            any(uses.picks_hidden_cards for uses, _ in reached),
            any(uses.picks_open_cards for uses, _ in reached),
            any(uses.published and whole for uses, whole in reached),
        )
