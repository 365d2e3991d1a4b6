"""Matches what a person typed to the legal moves."""

import re
from collections import Counter
from collections.abc import Sequence

from rulekit.cli.terminal.menu import Menu
from rulekit.engine.labels import tidy
from rulekit.engine.notation import parameters_for, without_nouns
from rulekit.errors import Refusal
from rulekit.game import Move, View
from rulekit.program.machine import Action, Parameter
from rulekit.program.types import Kind

_SHORTEST_ABBREVIATION = 2
_PUNCTUATION = str.maketrans(",()", "   ")


class MoveParser:
    """Reads a whole move, the start of one (`play 9`, `pi`), or its arguments alone (`9h`).

    Cards that make a set with those picked so far are read as that whole set.
    """

    def __init__(self, view: View, menu: Menu) -> None:
        self.view = view
        self.menu = menu
        self.labels = view.game.tables.labels

    def matches(self, typed: str) -> list[Move]:
        """The legal moves that `typed` may stand for."""
        wanted = tidy(typed).casefold()
        if exact := [move for move in self.menu.legal if str(move).casefold() == wanted]:
            return [move for move in exact if str(move) == tidy(typed)] or exact
        if self.view.picked and wanted == "done":
            return [move for move in self.menu.legal if move.arguments[-1] == "done"]
        found: list[Move] = []
        for action, words in self._readings(typed):
            if (whole := self._whole_set(action, words)) and not self.view.why_not(whole):
                found.append(self.view.game.parse_move(whole, self.view.phase))
                continue
            arguments = self._arguments(action, words)
            found += [
                move
                for move in self.menu.legal
                if move.action == action.name and move.arguments[: len(words)] == arguments
            ]
            # A twin that is just like an earlier one is not listed, but may be named.
            if not found and arguments and self.view.game.program.tells_twins_apart:
                named = " ".join([action.name, *arguments])
                if not self.view.why_not(named):
                    found.append(self.view.game.parse_move(named, self.view.phase))
        return list(dict.fromkeys(found))

    def _whole_set(self, action: Action, words: Sequence[str]) -> str | None:
        """The set that the words complete. One card after others only adds to them."""
        given, picked = self._arguments(action, words), self.view.picked
        earlier = len(action.parameters) - 1
        if not (action.picks_a_set and given) or len(given) <= earlier + bool(picked):
            return None
        more = Counter(given[earlier:])
        cards = more if more >= Counter(picked) else more + Counter(picked)
        return " ".join([action.name, *given[:earlier], *cards.elements()])

    def refusals(self, typed: str) -> list[tuple[str, Refusal]]:
        """For text that matches nothing: each move that it may stand for, with its refusal."""
        readings = self._readings(typed)
        if not readings and self._is_of_another_phase(typed):
            return [(typed, why) for why in [self.view.why_not(typed)] if why]
        attempts = [self._completed(action, words) for action, words in readings]
        if len(attempts) > 1:
            offered = {move.action for move in self.menu.legal}
            likely = [a for a, (x, _) in zip(attempts, readings, strict=True) if x.name in offered]
            attempts = likely or attempts
        return [(move, why) for move in attempts if (why := self.view.why_not(move))]

    def _is_of_another_phase(self, typed: str) -> bool:
        start = "_".join(tidy(typed).casefold().split()) + "_"
        actions = self.view.game.program.actions
        return any(start.startswith(f"{action.name.casefold()}_") for action in actions)

    def _readings(self, typed: str) -> list[tuple[Action, list[str]]]:
        """Each action that may be meant, with the words that would be its arguments."""
        words = self._with_names(tidy(typed)).translate(_PUNCTUATION).split()
        if self.view.picked and words[:1] != [(begun := self.menu.legal[0]).action]:
            # The action and its other arguments go without saying.
            action = self.menu.actions[begun.action]
            cards = [*begun.arguments[: len(action.parameters) - 1], *words]
            if self._arguments(action, cards):
                return [(action, cards)]
        return [(action, without_nouns(action, rest)) for action, rest in self._split(words)]

    def _with_names(self, typed: str) -> str:
        """With each card's name for its title, unless the title is itself the name of something."""
        deck = self.view.game.program.deck
        taken = {name.casefold() for name in (*deck.ranks, *self.menu.actions)}
        names = {tidy(deck.title(rank)).casefold(): rank for rank in reversed(deck.ranks)}
        titles = "|".join(map(re.escape, sorted(names.keys() - taken, key=len, reverse=True)))
        found = re.compile(rf"(?<![^\s,(])(?:{titles})(?![^\s,)])", re.IGNORECASE)
        return found.sub(lambda title: names.get(title[0].casefold(), title[0]), typed)

    def _split(self, words: list[str]) -> list[tuple[Action, list[str]]]:
        actions = self.menu.actions.values()
        for length in range(min(len(words), 4), 0, -1):
            start = "_".join(words[:length]).replace("-", "_").casefold()
            if named := [action for action in actions if action.name.casefold() == start]:
                return [(action, words[length:]) for action in named]
        if not words:
            return []
        bare = [(a, words) for a in actions if self._arguments(a, without_nouns(a, words))]
        start = words[0].casefold()
        if bare or len(start) < _SHORTEST_ABBREVIATION:
            return bare
        return [
            (action, words[1:])
            for action in actions
            if any(word.startswith(start) for word in (action.name, *action.name.split("_")))
        ]

    def _arguments(self, action: Action, words: Sequence[str]) -> tuple[str, ...] | None:
        """The words as the action's first arguments are written, or None if they cannot be."""
        parameters = parameters_for(action, len(words))
        if len(words) > len(parameters):
            return None
        texts = [text for text in map(self._argument, parameters, words) if text is not None]
        return tuple(texts) if len(texts) == len(words) else None

    def _argument(self, parameter: Parameter, word: str) -> str | None:
        value = self.labels.read(parameter.kind, word)
        if value is None and parameter.kind is Kind.RANK:
            # Where only the rank matters, people still type the card that they see.
            face = self.labels.read(Kind.FACE, word)
            value = None if face is None else self.view.game.program.deck.faces[face].rank
        return None if value is None else self.labels.text(parameter.kind, value)

    def _completed(self, action: Action, words: Sequence[str]) -> str:
        """Completes a partial move, so that its refusal names a rule and not a missing argument."""
        given = self._arguments(action, words)
        if given is None:
            return " ".join([action.name, *words])
        if action.picks_a_set:
            cards = self.view.picked if len(given) == len(action.parameters) else ()
            return self._whole_set(action, words) or " ".join([action.name, *given, *cards])
        missing = action.parameters[len(given) :]
        legal = next((move for move in self.menu.legal if move.action == action.name), None)
        lowest = [self.labels.text(parameter.kind, parameter.low) for parameter in missing]
        return " ".join(
            [action.name, *given, *(legal.arguments[len(given) :] if legal else lowest)]
        )
