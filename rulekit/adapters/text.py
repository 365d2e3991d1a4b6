"""Views and masked events as terse lines. Different input gives different text."""

import json
import re

from rulekit.engine.labels import with_values
from rulekit.game import Event, View

_PLAIN_WORD = re.compile(r"[\w.]+")


def view_lines(view: View) -> list[str]:
    """Everything in the view. Each line keeps its place throughout a game."""
    turn = "over" if view.over else f"player {view.player}"
    lines = [
        f"seat {view.seat}",
        f"phase {view.phase}, {turn}, direction {view.direction}",
        f"moves {view.moves_made}, turns {view.turns}",
        f"scores {_word(view.scores)}",
    ]
    pauses, question = view.game.program.pauses, view.question
    if pauses and pauses.questions:
        lines.append(f"question {_word(question.to_json()) if question else 'none'}")
    if pauses and pauses.picked:
        lines.append(f"picked {_word(view.picked)}")
    turned = {"face up": view.face_up, "face down": view.face_down}
    for name, zone in view.zones.items():
        words = [_word(card) for card in zone.cards]
        if all(card is None for card in zone.cards) and zone.size > 1:
            words = [f"?*{zone.size}"]
        if any(zone.vars):
            pairs = zip(zone.cards, zone.vars, strict=True)
            words = [with_values(_word(card), values) for card, values in pairs]
        if zone.known:
            words.append(f"among them {_word(zone.known)}")
        words += (f"{way} {_word(at[name])}" for way, at in turned.items() if name in at)
        lines.append(" ".join([f"{name}:", *words]))
    lines += [
        f"{name} = {'none' if value is None else _word(value)}" for name, value in view.vars.items()
    ]
    return lines


def event_line(event: Event) -> str:
    fields = event.to_json()
    return " ".join([event.kind, *(_word(fields[key]) for key in fields if key != "kind")])


def _word(value: object) -> str:
    if value is None:
        return "?"
    if isinstance(value, str) and _PLAIN_WORD.fullmatch(value):
        return value
    if isinstance(value, dict):
        return _word(list(value.values()))
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_word, value))}]"
    return json.dumps(value, ensure_ascii=False)
