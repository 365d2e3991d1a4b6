"""Games and positions as YAML, to paste under `examples`."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from rulekit.errors import IllegalMove, RuleError
from rulekit.explain.table import value_text
from rulekit.game import State
from rulekit.saves import SavedGame
from rulekit.saves.move_log import apply_entry, can_only_decline, log_entry, read_entry, whole_moves

_WIDTH = 100
_LISTED_MOVES = 24


def flow(value: object) -> str:
    """YAML on one line."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{flow(key)}: {flow(each)}' for key, each in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(flow, value))}]"
    text = "null" if value is None else value_text(value)
    is_plain = re.fullmatch(r"-?\w([\w .-]*[\w.])?", text) and str(value).lower() != "null"
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def example_lines(name: str, example: Mapping[str, object], width: int = _WIDTH) -> Iterator[str]:
    """Indented for its place under `examples`."""
    return _block(name, example, "  ", min(width, _WIDTH))


def _block(key: str, value: object, indent: str, width: int) -> Iterator[str]:
    line = f"{indent}{flow(key)}: {flow(value)}"
    if isinstance(value, Mapping) and (len(line) > width or "given" in value):
        yield f"{indent}{flow(key)}:"
        for inner, each in value.items():
            yield from _block(inner, each, indent + "  ", width)
    else:
        yield from textwrap.wrap(
            line,
            width,
            subsequent_indent=indent + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )


def present_example(saved: SavedGame) -> dict[str, object]:
    """An example that holds: the position after the moves, and what is legal in it.

    A paused move is written as the position before it and the moves since, which outlives a change
    of the rules. If chance came between, the pause itself is written. Raises as `replay` does.
    """
    game, states = saved.game, [saved.start(), *(state for state, _, _ in saved.replay())]
    now, settled = states[-1], [n for n, state in enumerate(states) if not state.question]
    given, play, end = _given(now), list[str](), None
    if now.question and settled:
        with suppress(IllegalMove, RuleError):
            earlier = _given(states[settled[-1]])
            again = game.new(0, earlier)
            moves = _played_again(again, states[settled[-1] :], saved.moves[settled[-1] :])
            if _essence(again) == _essence(now):
                given, play, end = earlier, moves, again
    end = end or game.new(0, given)
    legal = [*islice(whole_moves(end, end.player), _LISTED_MOVES + 1)]
    is_short = len(legal) <= _LISTED_MOVES
    keys = {
        "players": game.players,
        "options": game.changed_options,
        "given": given,
        "play": play,
        "then_moves_are" if play else "moves_are": legal if is_short else None,
        "actors": end.actors if end.question or not is_short else None,
        "over": end.over,
    }
    return {key: value for key, value in keys.items() if value}


def _given(state: State) -> dict[str, Any]:
    """The position without its defaults, the count of moves, or what the seats remember."""
    game, position = state.game, state.position()
    starts = zip(position["vars"], game.interpreter.undealt(0).cells, strict=False)
    cells = zip(starts, state.snapshot().cells, strict=False)
    given = {key: position[key] for key in ("phase", "player")} | {
        key: value
        for key, value in {
            "direction": position["direction"] < 0 and -1,
            "turns": position["turns"],
            "vars": {name: position["vars"][name] for (name, was), now in cells if now != was},
            "zones": {name: _cards(position, name) for name, z in position["zones"].items() if z},
            **{key: position.get(key) for key in ("face_up", "face_down", "pause")},
        }.items()
        if value
    }
    # The ending is tried only after a move, so it may hold in a game that goes on.
    return given if game.new(0, given).over == state.over else given | {"over": state.over}


def _cards(position: Mapping[str, Any], zone: str) -> list[object]:
    """Each card of a zone, with its values if it has any."""
    marked = position.get("card_vars", {}).get(zone, {})
    return [
        {card: marked[str(place)]} if str(place) in marked else card
        for place, card in enumerate(position["zones"][zone])
    ]


def _played_again(again: State, states: Sequence[State], entries: Sequence[str]) -> list[str]:
    """Makes the moves as an example does, in which a seat that cannot answer is passed over."""
    made = []
    for before, entry in zip(states, entries, strict=False):
        seat, text = read_entry(before, entry)
        if seat is not None and not can_only_decline(before.view(seat)):
            made.append(log_entry(again, text, seat))
            apply_entry(again, made[-1])
    return made


def _essence(state: State) -> object:
    position = state.position()
    same = [position[key] for key in ("phase", "player", "direction", "turns", "zones", "vars")]
    same += [position.get(key) for key in ("face_up", "face_down", "card_vars")]
    return same, state.question, state.moves()
