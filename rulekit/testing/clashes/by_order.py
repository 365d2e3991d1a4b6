"""Plays a stack beside itself with two rivals the other way round, to see if the order matters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rulekit.diagnostics import Diagnostic, Note
from rulekit.errors import IllegalMove, PositionError, RuleError, RuleFileError
from rulekit.game import Game, State
from rulekit.saves.move_log import apply_entry
from rulekit.syntax.model import Example
from rulekit.testing.clashes import pasting
from rulekit.testing.clashes.acceptances import Acceptances
from rulekit.testing.clashes.results import Clash
from rulekit.testing.clashes.rivals import Entry, Rivals
from rulekit.testing.clashes.stack import Stack
from rulekit.testing.clashes.trials import Trials
from rulekit.testing.divergence import Divergence, compiled, find_divergence, unlike_parts

# A pair gets at most a third of the effort, and at least a twelfth.
_FEWEST_SHARES, _MOST_SHARES = 3, 12


def order_clashes(
    stack: Stack,
    game: Game,
    pairs: Sequence[Rivals],
    acceptances: Acceptances,
    effort: int,
    seed: int,
) -> Iterator[Clash]:
    """Each pair whose order matters in an example, or within its share of `effort` moves of play.

    A pair that a file accepts is taken at its word.
    """
    trials, game = Trials(), compiled(game) if pairs else game
    share = effort // min(max(len(pairs), _FEWEST_SHARES), _MOST_SHARES)
    for pair in pairs:
        rules = tuple(map(stack.stem, pair.files))
        if acceptance := acceptances.covering(pair.name, pair.files):
            about = acceptance.about or _in_words(pair)
            yield Clash(pair.kind, pair.name, rules, about, _diagnostic(pair, rules), True)
        elif found := _in_examples(stack, pair, trials) or _in_play(game, pair, share, seed):
            shown = pasting.Shown(found, pair.name)
            otherwise = f"if `{pair.loser.name.text}` {_VERBS[pair.kind][1]}"
            story = (
                *shown.story(otherwise),
                *_how_to_settle(pair),
                *pasting.how_to_accept(pair.name, rules, stack),
            )
            diagnostic, example = _diagnostic(pair, rules), "\n".join(shown.example)
            about = _in_words(pair)
            yield Clash(
                pair.kind,
                pair.name,
                rules,
                about,
                diagnostic,
                False,
                story,
                shown.position,
                example,
            )


_VERBS = {
    "row": ("decides", "decided"),
    "effect": ("runs first", "ran first"),
    "exit": ("is taken", "were taken"),
}


def _in_examples(stack: Stack, pair: Rivals, trials: Trials) -> Divergence | None:
    for file in stack.house_rules:
        home = stack.only([file]) if stack.with_ancestors([file]) & {*pair.files} else None
        for example in stack.examples(file) if home else ():
            assert home
            with suppress(RuleFileError, PositionError, RuleError, IllegalMove):
                bare = replace(example, expect=())
                one, other = (trials.game(r, bare, home) for r in (stack.whole, pair.reversed))
                if found := _along(example, (one, other)):
                    return found
    return None


def _along(example: Example, games: tuple[Game, Game]) -> Divergence | None:
    one, other = (game.new(example.seed, example.given) for game in games)
    moves = tuple(move.text for move in example.play)
    for made in range(len(moves) + 1):
        if unlike_parts(one, other) or _choices(one) != _choices(other):
            starts = example.given, example.given
            return Divergence("position", games, example.seed, starts, moves[:made], (one, other))
        for state in (one, other) if made < len(moves) else ():
            apply_entry(state, moves[made])
    return None


def _choices(state: State) -> object:
    return state.actors, [*map(str, state.moves())], state.winners, state.over and state.scores


def _in_play(game: Game, pair: Rivals, effort: int, seed: int) -> Divergence | None:
    for options in _settings(game, pair):
        with suppress(RuleFileError):
            found = find_divergence(
                game if options == game.options else game.configured(game.players, options),
                pair.reversed.game(game.players, options),
                seed=seed,
                effort=effort,
                # The stack may never ask the loser where it fails, so that proves nothing.
                wanted=lambda found: found.kind != "error",
            )
            if found:
                return found
    return None


def _settings(game: Game, pair: Rivals) -> Iterator[Mapping[str, object]]:
    """The game's own options, then with the switches that the two entries read turned over."""
    yield game.options
    parts = [(e.when, getattr(e, "value", None)) for e in (pair.winner, pair.loser)]
    words = set(re.findall(r"\w+", " ".join(x.span.text for part in parts for x in part if x)))
    switches = [name for name, value in game.options.items() if isinstance(value, bool)]
    switches = [name for name in switches if name in words]
    for turned in [*([name] for name in switches), *([switches] if switches[1:] else [])]:
        yield {**game.options, **{name: not game.options[name] for name in turned}}


def _diagnostic(pair: Rivals, rules: tuple[str, ...]) -> Diagnostic:
    what = {
        "row": f"their rows of `{pair.section[-1]}` give different answers",
        "effect": "the order of their effects matters",
        "exit": "their exits lead different ways",
    }[pair.kind]
    why = ", only because of how the files are named" if pair.by_file_names else ""
    return Diagnostic(
        "warning",
        "clash",
        f"`{rules[1]}` clashes with `{rules[0]}`: {what}",
        pair.winner.name.span,
        f"this {pair.kind} {_VERBS[pair.kind][0]}{why}",
        (Note(f"this {pair.kind} applies too", pair.loser.name.span),),
    )


def _in_words(pair: Rivals) -> str:
    def said(entry: Entry) -> str:
        return f"“{' '.join((entry.about or entry.name.text).split()).removesuffix('.')}”"

    verb = "happens before" if pair.kind == "effect" else "overrules"
    return f"{said(pair.winner)} {verb} {said(pair.loser)}."


def _how_to_settle(pair: Rivals) -> Iterator[str]:
    """Of rows the last decides; of effects and exits the first leads."""
    winner, loser = pair.winner.name.text, pair.loser.name.text
    yield "To settle it, write one of these in a file that extends both:"
    for leader, other in ((loser, winner), (winner, loser)):
        earlier, later = (other, leader) if pair.kind == "row" else (leader, other)
        line = pasting.nested((*pair.section, earlier, "before"), later)
        # Moving an entry that has its place already would take it past the base's entries.
        if leader == loser or pair.by_file_names:
            yield f"  {line}  # `{leader}` {_VERBS[pair.kind][0]}"
