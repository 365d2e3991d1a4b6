"""Games, events and zones as short lines of text, for comparing with recorded ones."""

import hashlib
import json
import textwrap

from rulekit import Event, Game, ZoneView
from rulekit.bots import play_out, seat_bots

SEED = 1
TOLD_MOVES = 6
LISTED_MOVES = 60


def event_line(event: Event) -> str:
    """An event's fields in order, with `?` for what is masked."""
    if event.kind == "say":
        parts = (part if isinstance(part, str) else _words(part.items) for part in event.parts)
        return "say " + "".join(parts)
    fields = event.to_json()
    if "face_up" in fields:
        fields["face_up"] = "up" if event.face_up else "down"
    if event.kind == "move":
        fields["under"] = ["under"] if event.under else []
    elif event.kind == "show":
        fields["to"] = [] if event.to is None else ["to", *event.to]
    return " ".join(filter(None, ("none" if v is None else _words(v) for v in fields.values())))


def zone_line(zone: ZoneView) -> str:
    return _words(zone.cards) + (f" + {_words(zone.known)}" if zone.known else "")


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_words, value))
    return "?" if value is None else value if isinstance(value, str) else json.dumps(value)


def playthrough(game: Game) -> str:
    """Advised bots' game for a fixed seed: its start, its end, and a digest of the rest."""
    state = game.new(SEED)
    dealt = state.position()["zones"].items()
    lines = [f"{game.name}: {game.players} players, seed {SEED}", ""]
    lines += [textwrap.shorten(f"{zone}: {_words(cards)}", 100) for zone, cards in dealt if cards]
    lines.append("")
    digest, moves = hashlib.sha256(), []
    for move, events in play_out(state, seat_bots("advised", game, SEED)):
        moves.append(str(move))
        digest.update(f"{move} {[legal.id for legal in state.moves()]}".encode())
        if len(moves) <= TOLD_MOVES:
            lines.append("; ".join(map(event_line, events.seen_by(None))))
    lines += ["", *textwrap.wrap(", ".join(moves[:LISTED_MOVES]), 100), ""]
    digest.update(json.dumps(state.position()).encode())
    lines.append(f"{len(moves)} moves, {'finished' if state.finished else 'unfinished'}")
    lines.append(f"scores {state.scores}, winners {state.winners}")
    lines.append(f"digest of all moves, choices and the last position: {digest.hexdigest()[:16]}")
    return "\n".join(lines) + "\n"
