"""A table's file as a whole: resuming its game, dealing the next, and deleting it.

Other programs may change the file at any time, so nothing here trusts an earlier reading.
"""

import tempfile
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulekit.errors import BotError, RulekitError, SavedGameError, UsageError
from rulekit.saves import SavedGame
from rulekit.table.evening import Evening
from rulekit.table.journal import Journal, JournalHeader, Seat
from rulekit.table.match import Match, begin, is_over, table_bots
from rulekit.table.rule_watch import RuleWatch
from rulekit.table.seating import new_key
from rulekit.table.settings import ServerSettings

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


def deal_next(
    match: Match,
    seats: tuple[Seat, ...],
    rules: RuleWatch,
    evening: Evening,
    settings: ServerSettings,
) -> Match:
    """Keeps `match` if it is over, and replaces it. Raises RulekitError or OSError before that."""
    old, position = match.header, match.header.start.get("position")
    if position and len(seats) != len(old.seats):
        raise UsageError(f"This table starts from a position for {len(old.seats)} players.")
    game = rules.next_game(len(seats))
    table_bots(seats, game, 0)  # A bot may not fit the game.
    header = replace(
        old,
        number=old.number + 1,
        seats=seats,
        last=None,
        taken_back=0,
        settled=0,
        files=rules.files,
        wait=old.wait or settings.wait,
        join=old.join or (new_key() if any(seat.open for seat in seats) else None),
        dealt=int(time.time()),
    )
    evening.keep(match)
    start = SavedGame(game, settings.seed_for(header.number), [], position)
    return begin(header, start, match.journal)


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


def archive(known: JournalHeader, journal: Journal) -> None:
    """Moves it and its finished games under `closed`, unless it now holds something else.

    Raises OSError.
    """
    try:
        if Journal(journal.path).read()[0].id == known.id:
            (closed := journal.path.with_name("closed")).mkdir(mode=0o700, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=closed))
            for path in journal.path, Evening(known, journal).folder:
                with suppress(FileNotFoundError):
                    path.rename(folder / path.name)
    except SavedGameError as error:
        journal.report(error)


def _read(
    known: JournalHeader, journal: Journal, bots: Collection[str]
) -> tuple[JournalHeader, list[str]]:
    header, moves = journal.read()
    if header.id != known.id:
        raise SavedGameError("it now holds another table, which the next start will open")
    for seat in header.seats:
        if seat.bot and seat.bot not in bots:
            raise BotError(f"the server was not started with --bot {seat.bot}")
    return header, moves
