"""A table's rule files as they stand now, beside the rules that its game was dealt with."""

from rulekit.errors import UsageError
from rulekit.game import Game
from rulekit.table.catalog import Catalog, Reading
from rulekit.table.layout import Json
from rulekit.table.match import Match

UNCHANGED: Json = {"type": "rules", "changed": False, "errors": [], "warnings": []}


class RuleWatch:
    """For one game. `files` are the paths that it follows, and `told` is the last news sent."""

    def __init__(self, catalog: Catalog, match: Match) -> None:
        self.files = match.header.files
        self.told = UNCHANGED
        self._catalog = catalog
        self._match = match

    def news(self) -> Json:
        """How the files differ from the game's rules. It compiles them if they have changed."""
        if (reading := self._reading()) is None:
            return self.told
        if not reading.errors and reading.bundle == self._match.game.bundle:
            return UNCHANGED
        # Report every save, since the player may have dismissed the last notice.
        saved = max(when[0] for when in [*reading.stamps.values(), (0,)] if when)
        found = {"errors": reading.errors, "warnings": reading.warnings, "saved": saved}
        return {**UNCHANGED, "changed": True, **found}

    def next_game(self, players: int) -> Game:
        """The rules as the files now stand, unless they have errors. Raises SettingError."""
        game, reading = self._match.game, self._reading()
        if not (reading and reading.game and reading.rules):
            return game if players == game.players else game.configured(players, dict(game.options))
        # An option that was left at its default follows the new file's default.
        kept = {each.name.text for each in (*reading.rules.options, *reading.rules.cards)}
        options = {n: v for n, v in game.changed_options.items() if n.partition(".")[0] in kept}
        return reading.configure(players, options)

    def _reading(self) -> Reading | None:
        """The table's own rule files as they now stand, if this server has them."""
        keys = self._match.header.game, self._match.header.variants
        try:
            reading, files = self._catalog.read(*keys), self._catalog.own_files(*keys)
        except UsageError:
            return None  # The table is from an earlier start, with other files.
        # A file elsewhere is the same one only if it has the very text that was dealt with.
        if files != self.files and reading.is_source_of(self._match.game.bundle):
            self.files = files
        return reading if files == self.files else None
