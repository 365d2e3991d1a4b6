"""Runs an example under other rules than those that it was written for."""

from contextlib import suppress
from dataclasses import replace

from rulekit.errors import IllegalMove, PositionError, RuleError, RuleFileError
from rulekit.game import Game, State
from rulekit.program.types import NONE
from rulekit.saves.move_log import apply_entry, entry_refusal
from rulekit.syntax.expr.ast import Name, Number
from rulekit.syntax.model import DeckGroup, Example
from rulekit.testing.clashes.stack import Rules
from rulekit.testing.examples import unmet_example
from rulekit.testing.findings import Case, Finding

# None if it holds, a Case if it does not, and a bare Finding if it cannot even be set up.
Result = Case | Finding | None


class Trials:
    """It keeps the games that it compiles."""

    def __init__(self) -> None:
        self._games: dict[object, tuple[Rules, Game]] = {}

    def game(self, rules: Rules, example: Example, home: Rules) -> Game:
        """With the example's setting and its expectations. Raises RuleFileError."""
        if example.expect:
            # One compile serves a file's examples, unless one expects a name that is not here.
            with suppress(RuleFileError):
                return self._compiled(rules, example, home, home.model.examples)
        return self._compiled(rules, example, home, (example,) if example.expect else ())

    def _compiled(
        self, rules: Rules, example: Example, home: Rules, expecting: tuple[Example, ...]
    ) -> Game:
        players = example.players or home.model.players.default
        key = id(rules.model), players, *example.options.items(), *(each.name for each in expecting)
        if key not in self._games:
            # The rules are kept too, so that no others get their id.
            self._games[key] = (
                rules,
                rules.having(examples=expecting, rulebook=()).game(players, example.options),
            )
        return self._games[key][1]

    def as_written(self, example: Example, home: Rules, rules: Rules) -> Result:
        try:
            game = self.game(rules, example, home)
        except RuleFileError as error:
            return Finding("validate", error.diagnostics[0])
        return unmet_example(example, game)

    def fairly(self, example: Example, home: Rules, rules: Rules) -> Result:
        """As `as_written`, but nothing counts that merely gets in the example's way.

        So it has the cards and the deal of its `home`, invitations that are new to it are declined,
        and any rule may refuse what it expects to be refused.
        """
        if (result := self.as_written(example, home, rules)) is None:
            return None
        with suppress(RuleFileError, PositionError, RuleError):
            game, usual = self.game(rules, example, home), self.game(home, example, home)
            if game.program.deck != usual.program.deck:
                with suppress(RuleFileError):
                    game = self.game(_with_cards_of(usual, rules, game), example, home)
            return unmet_example(_adapted(example, usual, game), game)
        return result


def makes_moves(example: Example) -> bool:
    return bool(example.play or example.moves_are or example.refused)


def _with_cards_of(usual: Game, rules: Rules, game: Game) -> Rules:
    """Every face of `game`, since its rules name them, but with as many copies as `usual` has."""
    span, deck, wanted = game.rules.span, game.program.deck, usual.program.deck
    texts = [wanted.faces[face].text for face in wanted.cards]
    groups = tuple(
        DeckGroup(
            Name(span, face.text),
            None,
            (Name(span, deck.ranks[face.rank]),),
            () if face.suit == NONE else (Name(span, deck.suits[face.suit].name),),
            Number(span, texts.count(face.text)),
        )
        for face in deck.faces
    )
    cards = tuple(replace(card, copies=None, suits=None) for card in rules.model.cards)
    return rules.having(deck=groups, cards=cards)


def _adapted(example: Example, usual: Game, game: Game) -> Example:
    if example.given is None and makes_moves(example):
        dealt, here = (each.new(example.seed).position() for each in (usual, game))
        if any(here["zones"].get(zone) != cards for zone, cards in dealt["zones"].items()):
            example = replace(example, given=dealt)
    state = game.new(example.seed, example.given)
    refused = tuple(
        (
            move,
            replace(rule, text=found.name) if (found := entry_refusal(state, move.text)) else rule,
        )
        for move, rule in example.refused
    )
    example = replace(example, refused=refused)
    if example.repeat > 1:
        return example
    known = {answer.name.text for answer in usual.rules.answers}
    play: list[Name] = []
    left = iter(example.play)
    with suppress(IllegalMove, RuleError):
        for move in left:
            play.append(move)
            apply_entry(state, move.text)
            while _invites_to_something_new(state, known):
                state.apply("decline")
                play.append(replace(move, text="decline"))
    return replace(example, play=(*play, *left))


def _invites_to_something_new(state: State, known: set[str]) -> bool:
    question = state.question
    return bool(question and question.manner == "invite" and known.isdisjoint(question.answers))
