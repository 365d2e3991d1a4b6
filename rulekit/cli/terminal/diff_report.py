"""What `rulekit diff` prints: the changed entries, then each game up to where the two part."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rulekit.cli.saving import command_for
from rulekit.cli.terminal.board import draw_board
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.style import text
from rulekit.diff import Diff, Difference, Listed
from rulekit.errors import RuleError
from rulekit.game import Events, Game, State
from rulekit.narrate import Line, narrate
from rulekit.narrate.english import counted
from rulekit.narrate.outcome import tell_outcome
from rulekit.narrate.wording import Wording
from rulekit.saves import SavedGame
from rulekit.syntax.imports.changes import Change
from rulekit.syntax.imports.entries import dotted

_MOVES_TOLD, _MOVES_LISTED, _PARTS_LISTED, _CARDS_LISTED = 8, 6, 5, 12
_INDENT = " " * 4
_ASIDES = {
    "settings": "It changes only which players or options are allowed.",
    "bots": "Play does not depend on it: it serves only bots, text or tests.",
    "tests": "It changes only what `rulekit test` checks.",
    "measures": "It changes only what `simulate` and `compare` record.",
    "text": "It changes only text or layout.",
}


class _Step(NamedTuple):
    state: State
    events: Events


def print_diff(found: Diff, saved: Mapping[tuple[int, int], Path]) -> None:
    a, b = found.games
    screen = Screen(b.program)
    for label, game in (("A", a), ("B", b)):
        screen.say(f"{label}: {', '.join([game.name, *_settings(game)])}", "bold")
    screen.say(f"{counted(b.players, 'player')}, seed {found.seed}")
    screen.blank()
    if found.related:
        for listed in found.changes:
            _print_change(screen, listed, found)
    else:
        kinds = [listed.change.kind for listed in found.changes]
        counts = ", ".join(f"{kinds.count(kind)} {kind}" for kind in dict.fromkeys(kinds))
        screen.say(f"These are different games. Entries: {counts}; --json lists them.")
    for index, difference in enumerate(found.differences):
        print()
        _Telling(difference, b).print(index + 1, [saved.get((index, side)) for side in (0, 1)])
    if found.differences or found.changes:
        print()
    screen.say(_verdict(found), "bold")


def _verdict(found: Diff) -> str:
    if not found.changes:
        return "The rules are the same."
    changes = counted(len(found.changes), "change")
    missed = sum(listed.searched and not listed.difference for listed in found.changes)
    if not found.differences and not missed and found.related:
        return f"{changes}, and none alters play."
    games = counted(len(found.differences), "game") if found.differences else "no game"
    verdict = f"{changes}, and {games} in which the two differ."
    if missed or not found.differences:
        verdict += " Finding none proves nothing: try --effort, --players or --option."
    return verdict


def _settings(game: Game, usual: Game | None = None) -> list[str]:
    """The options that are not as in `usual`, or else not at their defaults."""
    defaults = {option.name.text: option.default for option in game.rules.options}
    defaults |= usual.options if usual else {}
    return [f"{n}={_plain(value)}" for n, value in game.options.items() if value != defaults.get(n)]


def _plain(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def _names(changes: Sequence[Change]) -> str:
    return ", ".join(dotted(change.path) for change in changes)


def _print_change(screen: Screen, listed: Listed, found: Diff) -> None:
    change = listed.change
    keys = ", ".join(dict.fromkeys(dotted(field[:2]) for field in change.fields if field))
    heading = text(f"{change.kind} {dotted(change.path)}", "bold")
    heading.append(text(f" ({keys})" if keys not in ("", "is") else "", "not bold"))
    heading.append(text(f"  {listed.place.file}:{listed.place.line}", "dim not bold"))
    if listed.aspect == "text":
        screen.say(heading.append("  text only", "not bold"))
        return
    screen.say(heading)
    if listed.about:
        screen.say(listed.about, "italic", _INDENT)
    if listed.aspect == "name":
        verb = "is" if change.kind == "added" else "was"
        finding = f"It {verb} used by {_names(listed.used_by) or 'nothing in play'}."
    elif listed.difference:
        game = listed.difference.game
        number = found.differences.index(listed.difference) + 1
        when = f"after {counted(len(game.moves), 'move')}" if game.moves else "at once"
        others = len(listed.difference.entries) - 1
        together = f", together with {counted(others, 'other change')}" * (others > 0)
        finding = f"Game {number} shows it {when}{together}."
    elif listed.searched:
        finding = f"No game shows it, in a search of {counted(found.effort, 'move')}."
        if any(field[-1:] in (("seen_by",), ("top_seen_by",)) for field in change.fields):
            finding += " The search does not compare what players see."
    else:
        finding = _ASIDES[listed.aspect]
    screen.say(finding, lead=_INDENT)


class _Telling:
    def __init__(self, difference: Difference, usual: Game) -> None:
        self._difference, self._game, self._usual = difference, difference.game, usual
        self._screens = [Screen(game.program) for game in self._game.games]
        self._screen = self._screens[1]
        them = "it" if len(difference.entries) == 1 else "them"
        self._labels = ("A" if difference.against_a else f"B without {them}", "B")
        self._courses = [_course(self._game.saved(side)) for side in (0, 1)]

    def print(self, number: int, saved: Sequence[Path | None]) -> None:
        entries, screen, count = self._difference.entries, self._screen, len(self._game.moves)
        title = _names(entries) or "all the changes together"
        if len(entries) > 2:
            title = f"{_names(entries[:1])} and {len(entries) - 1} more"
        screen.heading(text(f"Game {number}: {title}", "bold"))
        screen.say(self._introduction(), "dim")
        endings = [self._lines(side, count) for side in (0, 1)]
        # Where the last move itself goes differently, it is told for each.
        shared = count - 1 if count and endings[0] != endings[1] else count
        first = max(0, shared - _MOVES_TOLD)
        if first:
            screen.say(f"({counted(first, 'earlier move')})", "dim", " " * 6)
        for move in range(first + 1, shared + 1):
            screen.commentary(self._lines(1, move), move)
        if shared < len(self._courses[1]):
            screen.blank()
            screen.print(*draw_board(Scene.of_all(self._courses[1][shared].state), screen))
        for side in (0, 1):
            screen.blank()
            screen.say(f"In {self._labels[side]}:", "bold")
            if shared < count:
                self._screens[side].commentary(endings[side], count)
            self._print_outcome(side)
            screen.after_blank = False
        screen.blank()
        self._print_replay(saved)

    def _introduction(self) -> str:
        difference, game = self._difference, self._game.games[1]
        entries = "this entry" if len(difference.entries) == 1 else "these entries"
        sentences = []
        if len(difference.entries) > 1:
            sentences.append(f"To load, these are put back together: {_names(difference.entries)}.")
        if difference.entries and difference.against_a:
            sentences.append(f"With only {entries} put back, B plays this game as A does.")
        elif difference.entries:
            sentences.append(
                f"Other changes set A apart too, so here B has only {entries} put back."
            )
        settings = [counted(game.players, "player")] * (game.players != self._usual.players)
        if settings := settings + _settings(game, self._usual):
            sentences.append(f"It is played with {', '.join(settings)}.")
        one, other = self._game.positions
        if one is not None and one is other:
            sentences.append("It starts from an example's position.")
        elif one or other:
            sentences.append(
                "Both are dealt the same cards, as far as their decks and deals allow."
            )
        return " ".join(sentences) or "Both are dealt the same cards."

    def _lines(self, side: int, move: int) -> list[Line]:
        course, screen = self._courses[side], self._screens[side]
        if not 0 < move < len(course):
            return []
        lines = narrate(list(course[move].events), screen.program, screen.names)
        return [line for line in lines if line.role not in ("result", "heading")]

    def _print_outcome(self, side: int) -> None:
        end, other = self._game.outcomes[side], self._game.outcomes[1 - side]
        screen, lead = self._screens[side], " " * 6
        if isinstance(end, RuleError):
            error = end.diagnostic
            screen.say(f"The rules fail: {error.message} ({error.span}).", lead=lead)
            return
        parts = [*self._difference.parts.items()]
        for name, values in parts[:_PARTS_LISTED]:
            screen.say(f"{name}: {self._part(name, values[side], side)}", "dim", lead)
        if len(parts) > _PARTS_LISTED:
            screen.say(f"and {len(parts) - _PARTS_LISTED} more that differ", "dim", lead)
        if end.over:
            wording = Wording(screen.program, screen.names)
            for line in tell_outcome(end.finished, end.scores, end.winners, wording):
                screen.say(screen.style.line(line), lead=lead)
            if isinstance(other, State) and (other.scores, other.winners) == (
                end.scores,
                end.winners,
            ):
                screen.say(f"Payoffs: {', '.join(f'{p:g}' for p in end.payoffs)}.", lead=lead)
            return
        movers = " and ".join(screen.names[seat] for seat in end.actors)
        verb = "is" if len(end.actors) == 1 else "are"
        going_on = "Play goes on. " * (self._game.kind in ("result", "error"))
        screen.say(f"{going_on}{movers} {verb} to move.", lead=lead)
        if self._game.kind != "moves":
            return
        if own := self._game.only_in(side):
            screen.say(f"Offered only here: {_some(own)}", lead=lead)
        if theirs := self._game.only_in(1 - side):
            refusal = end.why_not(theirs[0])
            is_a_rule = refusal is not None and refusal.stage != "text"
            reason = f"refused: {refusal}" if is_a_rule else "no move here."
            screen.say(f"`{theirs[0]}` is {reason}", lead=lead)

    def _part(self, name: str, value: Any, side: int) -> str:
        if not isinstance(value, list):
            turning = {1: "clockwise", -1: "anticlockwise"} if name == "direction" else {}
            return turning.get(value) or _plain(value)
        cards = [self._screens[side].style.card(card).plain for card in value[-_CARDS_LISTED:]]
        if len(value) > _CARDS_LISTED:
            return f"... {' '.join(cards)} ({len(value)})"
        return " ".join(cards) or "empty"

    def _print_replay(self, saved: Sequence[Path | None]) -> None:
        if saved[1]:
            for label, path in zip(self._labels, saved, strict=True):
                if path:
                    self._screen.say(f"To see it in {label}: {command_for('replay', path)}")
        elif self._game.positions[1] is not None:
            self._screen.say("To replay it, add --save FOLDER.")
        else:
            print(f"As an example: {_example(self._game.saved(1))}")


def _course(saved: SavedGame) -> list[_Step]:
    """The start, and the state after each move, as far as the rules do not fail."""
    course = []
    with suppress(RuleError):
        start = saved.start()
        course.append(_Step(start, start.opening))
        for state, _, events in saved.replay():
            course.append(_Step(state, events))
    return course


def _some(moves: Sequence[str]) -> str:
    more = f" and {len(moves) - _MOVES_LISTED:,} more" * (len(moves) > _MOVES_LISTED)
    return ", ".join(f"`{move}`" for move in moves[:_MOVES_LISTED]) + more


def _example(saved: SavedGame) -> str:
    def scalar(word: str) -> str:
        return word if re.fullmatch(r"\w[\w .-]*", word) else json.dumps(word)

    pairs = [setting.split("=", 1) for setting in _settings(saved.game)]
    options = ", ".join(f"{name}: {scalar(value)}" for name, value in pairs)
    keys = [f"players: {saved.game.players}", *[f"options: {{{options}}}"] * bool(options)]
    moves = ", ".join(map(scalar, saved.whole_moves()))
    return f"{{{', '.join(keys)}, seed: {saved.seed}, play: [{moves}]}}"
