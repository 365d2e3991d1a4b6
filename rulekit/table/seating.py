"""Who sits where: the seats that a page asks for, and the changes that people make to them."""

import itertools
import secrets
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, UsageError
from rulekit.table.journal import JournalHeader, Seat
from rulekit.table.settings import NAME_LENGTH

_BOT_NAMES = (
    *("Oak", "Birch", "Cedar", "Maple", "Pine", "Spruce", "Larch", "Elm"),
    *("Ash", "Yew", "Fir", "Hazel", "Teak", "Rowan", "Willow", "Juniper"),
)


class NoSuchSeat(RulekitError):
    def __init__(
        self, text: str = "There is no such seat. Its table may have been closed."
    ) -> None:
        super().__init__(text)


def new_key() -> str:
    return secrets.token_urlsafe(18)


def is_same_key(given: str, key: str | None) -> bool:
    """Its timing does not tell how much of a guess was right."""
    return key is not None and secrets.compare_digest(
        given.encode("utf-8", "replace"), key.encode("utf-8", "replace")
    )


def seat_of(header: JournalHeader, token: str) -> int:
    """Raises NoSuchSeat."""
    for number, seat in enumerate(header.seats):
        if is_same_key(token, seat.token):
            return number
    raise NoSuchSeat


def first_seats(wishes: Sequence[object], bots: Collection[str]) -> tuple[Seat, ...]:
    """A new table's. The first person hosts it, and is told the links of those not `open`."""
    seats: list[Seat] = []
    for wish in _checked(wishes, bots):
        name = _name(wish, seats)
        if wish.get("bot"):
            seats.append(Seat(name, bot=wish["bot"]))
        elif not any(seat.token for seat in seats):
            seats.append(Seat(name, new_key(), host=True))
        else:
            seats.append(_open_seat(name) if wish.get("open") else Seat(name, new_key()))
    if not any(seat.token for seat in seats):
        raise UsageError("Give at least one seat to a person.")
    return tuple(seats)


def next_seats(
    header: JournalHeader, wishes: object, bots: Collection[str], asker: int
) -> tuple[Seat, ...]:
    """The next game's. A wish names a person's present `seat`, or a `bot`, or else is open."""
    if not isinstance(wishes, list):
        raise UsageError("`seats` is a list.")
    checked = _checked(wishes, bots)
    people = {number: seat for number, seat in enumerate(header.seats) if seat.token}
    kept = [wish["seat"] for wish in checked if "seat" in wish]
    if not all(type(number) is int and number in people for number in kept):
        raise UsageError("`seat` is the number of a person's seat.")
    if len(set(kept)) < len(kept):
        raise UsageError("Nobody can have two seats.")
    if not (seated := [number for number in kept if not people[number].open]):
        raise UsageError("Keep at least one of the people who are at the table.")
    host = next(number for number in (header.host, asker, *seated) if number in seated)
    seats: list[Seat] = []
    for wish in checked:
        if "seat" in wish:
            seat = people[wish["seat"]]
            # Only whoever opened the table has ever been told other people's links.
            private = seat.private or host != header.host
            name = _name(wish, seats, seat.name)
            seats.append(replace(seat, name=name, host=wish["seat"] == host, private=private))
        else:
            name = _name(wish, seats)
            seats.append(Seat(name, bot=wish["bot"]) if wish.get("bot") else _open_seat(name))
    return tuple(seats)


def claimed(header: JournalHeader, number: int, name: str) -> tuple[Seat, ...]:
    """The seats once somebody has taken an open one. Raises UsageError."""
    if not 0 <= number < len(header.seats):
        raise UsageError("There is no such seat.")
    if not header.seats[number].open:
        raise UsageError("Somebody else has taken that seat.")
    return changed(renamed(header.seats, number, name), number, open=False)


def renamed(seats: Sequence[Seat], number: int, name: object) -> tuple[Seat, ...]:
    """An empty name leaves the old one. Raises UsageError."""
    if not isinstance(name, str):
        raise UsageError("A `name` is a text.")
    others = [*seats[:number], *seats[number + 1 :]]
    return changed(seats, number, name=_name({"name": name}, others, seats[number].name))


def changed(seats: Sequence[Seat], number: int, **changes: Any) -> tuple[Seat, ...]:
    return (*seats[:number], replace(seats[number], **changes), *seats[number + 1 :])


def _open_seat(name: str) -> Seat:
    return Seat(name, new_key(), private=True, open=True)


def _checked(wishes: Sequence[object], bots: Collection[str]) -> list[dict[str, Any]]:
    checked = []
    for wish in wishes:
        if not isinstance(wish, dict) or not isinstance(wish.get("name", ""), str):
            raise UsageError("A seat has a `name`, and perhaps a `bot`.")
        if wish.get("bot") not in (None, *bots):
            raise UsageError(f"The bots here are {', '.join(bots)}.")
        checked.append(wish)
    return checked


def _name(wish: dict[str, Any], others: Sequence[Seat], otherwise: str = "") -> str:
    """A printable name that none of the others has. By default, one for the seat after them."""
    name = printable(" ".join(unicodedata.normalize("NFC", wish.get("name", "")).split()))
    if len(name) > NAME_LENGTH and name != otherwise:
        raise UsageError(f"A name may have {NAME_LENGTH} characters at most.")
    tree = _BOT_NAMES[(len(others) - 1) % len(_BOT_NAMES)]
    name = name or otherwise or (tree if wish.get("bot") else f"Player {len(others) + 1}")
    spellings = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
    return next(text for text in spellings if all(text != seat.name for seat in others))
