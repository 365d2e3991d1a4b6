"""Plays a few games with a file's measures, since no other test evaluates them."""

from collections.abc import Iterator

from rulekit.check.compiler import declarations
from rulekit.check.declarations.measures import check_measures
from rulekit.engine.tables import Tables
from rulekit.errors import RuleError
from rulekit.game import Game
from rulekit.interpreter.probes import counters_after
from rulekit.lower.probes import add_probes
from rulekit.program.chance import Chance
from rulekit.program.recursion import room_to_recurse
from rulekit.testing.report import Failure

_GAMES, _MOVES = 20, 1_500


def failing_measures(game: Game, games: int | None, seed: int) -> Iterator[Failure]:
    """The first rule error in a measure, from at most `games` games of random moves.

    It begins no game after `_MOVES` moves in all, as the interpreter replays each.
    """
    if not game.rules.measures or games == 0:
        return
    with room_to_recurse():
        ctx = declarations(game.rules, game.program)
        measures = check_measures(ctx)
        tables = Tables(add_probes(ctx.for_a_hint(), game.program, measures, None).program)
    played = 0
    for number in range(seed, seed + min(games or _GAMES, _GAMES)):
        if played >= _MOVES:
            return
        moves = _random_game(game, number)
        played += len(moves or ())
        try:
            if moves is not None:
                counters_after(tables, number, moves)
        except RuleError as error:
            story = ("It happens in a measure, so only `simulate` and `compare` would meet it.",)
            options = game.changed_options
            yield Failure("rule-error", error.diagnostic, game.players, options, story=story)
            return


def _random_game(game: Game, seed: int) -> list[int] | None:
    """The ids of its moves. None if the rules themselves fail, which exploring reports."""
    chance, ids = Chance(seed % (1 << 64)), []
    try:
        state = game.new(seed)
        while not state.over:
            moves = state.moves()
            ids.append((move := moves[chance.pick(len(moves))]).id)
            state.apply(move)
    except RuleError:
        return None
    return ids
