"""A table's file as a whole: resuming its game, judging whether it can go, and deleting it.

Each function reads the file afresh, since other programs may have changed it.
"""

from collections.abc import Collection

from rulekit.errors import BotError, RulekitError, SavedGameError
from rulekit.table.journal import Journal, JournalHeader
from rulekit.table.match import Match, is_over

UNRESTORABLE = "This table cannot be restored. The server's terminal says why."


def resume(
    known: JournalHeader, journal: Journal, bots: Collection[str], match: Match | None
) -> Match:
    """`match` while the file still holds it, or else the file's game. Raises SavedGameError."""
    try:
        if match:
            if not journal.was_replaced():
                return match
            journal.set_aside()
        fresh = Journal(journal.path)
        return Match.resume(*_read(known, fresh, bots), fresh)
    except (RulekitError, OSError) as error:
        # The reason may name a stored move, and with it a hidden card.
        journal.report(error)
        raise SavedGameError(UNRESTORABLE) from None


def is_done_with(
    known: JournalHeader, journal: Journal, bots: Collection[str], abandoned: bool
) -> bool:
    """Whether it is sound, and over or abandoned. It is replayed unless it says that it is on."""
    try:
        header, moves = _read(known, Journal(journal.path), bots)
        return (abandoned or header.over is not False) and (is_over(header, moves) or abandoned)
    except RulekitError as error:
        journal.report(error)
        return False


def delete(known: JournalHeader, journal: Journal) -> None:
    """Deletes the file, unless it now holds something other than this table. Raises OSError."""
    try:
        if Journal(journal.path).read()[0].tokens == known.tokens:
            journal.path.unlink(missing_ok=True)
    except SavedGameError as error:
        journal.report(error)


def _read(
    known: JournalHeader, journal: Journal, bots: Collection[str]
) -> tuple[JournalHeader, list[str]]:
    header, moves = journal.read()
    if [seat.token for seat in header.seats] != [seat.token for seat in known.seats]:
        raise SavedGameError("it now holds another table, which the next start will open")
    for seat in header.seats:
        if seat.bot and seat.bot not in bots:
            raise BotError(f"the server was not started with --bot {seat.bot}")
    return header, moves
