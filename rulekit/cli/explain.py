"""`rulekit explain`"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rulekit.cli import common
from rulekit.cli.start import FromOption, find_start
from rulekit.diagnostics import printable, render
from rulekit.errors import IllegalMove, RuleError, RuleFileError, UsageError

if TYPE_CHECKING:
    from rulekit.check.breakdown import Breakdown
    from rulekit.cli.moment import Moment
    from rulekit.explain import Explainer, MoveVerdict

JSON_VERSION = 1
_LISTED_MOVES = 60


def command(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help="A saved game, a bundled game's name or a rule file."),
    ],
    expressions: Annotated[
        list[str] | None,
        typer.Argument(metavar="[EXPRESSION]...", help="Print its value, with those of its parts."),
    ] = None,
    why: Annotated[
        list[str] | None,
        typer.Option(metavar="MOVE", help="Say why this move is refused or allowed. Repeatable."),
    ] = None,
    start: FromOption = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="Look just before move N. By default, after the last."),
    ] = None,
    depth: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="How many definitions within one another to open."),
    ] = 3,
    players: common.PlayersOption = None,
    options: common.OptionsOption = None,
    variants: common.VariantsOption = None,
    seed: common.SeedOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Show an expression's value, or why a move is refused, at one point of a game."""
    from rulekit.cli.moment import find_moment
    from rulekit.cli.play import is_saved_game
    from rulekit.saves import SavedGame

    example = None
    if is_saved_game(game):
        if options or variants or any(given is not None for given in (players, seed, start)):
            flags = "--players, --option, --with, --seed and --from"
            raise UsageError(f"a saved game brings its own rules and start: leave out {flags}")
        saved = SavedGame.read(game)
    elif start is None:
        saved = SavedGame(common.load_game(game, players, options, variants), seed or 0, [])
    else:
        saved, example = find_start(game, players, options, variants, seed or 0, start)
        if example and seed is not None:
            raise UsageError("an example brings its own seed: leave out --seed")
    saved.game.paced = True
    moment = find_moment(saved, example, move)
    values = _values(_explainer(moment, depth), expressions or [])
    verdicts = [_verdict(moment, depth, entry) for entry in why or ()]
    if as_json:
        common.print_json(_json(moment, depth, values, verdicts))
        return
    questions = [*_answers(values, verdicts)]
    for line in [
        *_heading(moment, example.name.text if example else None),
        *(questions or _survey(moment, depth)),
    ]:
        print(printable(line))


def _explainer(moment: Moment, depth: int = 0) -> Explainer:
    from rulekit.explain import Explainer

    legal = moment.state.moves() if moment.state else []
    return Explainer(moment.game, moment.snapshot, legal, depth=depth, all_rows=True)


def _values(explainer: Explainer, expressions: list[str]) -> list[Breakdown]:
    values, actions = [], {action.name for action in explainer.game.program.actions}
    for text in expressions:
        try:
            values.append(explainer.typed(text, "expression"))
        except RuleFileError as error:
            if actions.intersection(text.split()[:1]):
                error.add_note(f"To ask about a move, write --why before it: --why '{text}'")
            common.report_error(error)
            raise typer.Exit(common.ExitStatus.WRONG_CALL) from None
    return values


def _verdict(moment: Moment, depth: int, entry: str) -> MoveVerdict:
    from rulekit.explain import Explainer, MoveVerdict
    from rulekit.interpreter.refusals import NOT_YOUR_TURN
    from rulekit.saves.move_log import read_entry

    if (state := moment.state) is None or state.over:
        return _explainer(moment, depth).move(entry)
    seat, text = read_entry(state, entry)
    if seat is None or seat not in state.actors:
        return MoveVerdict(entry, NOT_YOUR_TURN)
    explainer = Explainer.at(state.for_actor(seat), depth=depth, all_rows=True)
    return replace(explainer.move(text), move=entry)


def _heading(moment: Moment, example: str | None) -> Iterator[str]:
    from rulekit.cli.terminal.commentator import title_of

    title = title_of(moment.game) + (f', "{example}"' if example else "")
    if moment.coming:
        yield f"{title}: before move {moment.number}, `{moment.coming}`"
    else:
        yield f"{title}: " + (
            f"after move {moment.number - 1}" if moment.number > 1 else "the start"
        )
    if isinstance(moment.trouble, RuleError):
        yield "That move fails:" if moment.coming else "Play cannot go on from here:"
        yield from render(moment.trouble.diagnostic).split("\n")
    elif moment.trouble:
        yield f"That move is refused: {moment.trouble.refusal.text}"


def _answers(values: list[Breakdown], verdicts: list[MoveVerdict]) -> Iterator[str]:
    from rulekit.check.breakdown import outline

    for value in values:
        yield from ("", *outline([value]))
    for verdict in verdicts:
        yield from ("", _said(verdict, verdict.move), *outline(verdict.parts, "  "))


def _said(verdict: MoveVerdict, move: str) -> str:
    if (refusal := verdict.refusal) is None:
        return f"`{move}` is allowed"
    place = f"  ({refusal.place.file}:{refusal.place.line})" if refusal.place else ""
    return f"`{move}` is refused by `{refusal.name}`: {refusal.text}{place}"


def _survey(moment: Moment, depth: int) -> Iterator[str]:
    """The table, the legal moves, and what keeps each other action from them."""
    from rulekit.check.breakdown import outline
    from rulekit.explain import table_lines

    game, state = moment.game, moment.state
    yield from ("", *table_lines("now", _position(moment), len(game.program.deck.cards)), "")
    if moment.snapshot.status:
        yield from outline([_explainer(moment, depth).ending()])
        return
    for seat, moves in _legal(moment).items():
        more = ", and more" * (len(moves) > _LISTED_MOVES)
        yield f"Seat {seat} may play: {', '.join(moves[:_LISTED_MOVES])}{more}"
    if refused := _explainer(moment).not_on_offer():
        yield f"Not on offer to seat {moment.snapshot.player}:"
        yield from (f"  {_said(verdict, verdict.label)}" for verdict in refused)
    if state and state.question:
        yield f"The actions of `{state.phase}` wait until the question is answered."
    for phase, actions in _elsewhere(moment).items():
        yield f"Only in the phase `{phase}`: {', '.join(actions)}"


def _position(moment: Moment) -> dict[str, Any]:
    from rulekit.game.positions import write_position

    return write_position(moment.game.tables, moment.snapshot)


def _legal(moment: Moment) -> dict[int, list[str]]:
    """By seat. A hand may hold millions of sets, so they stop at one more than are listed."""
    from rulekit.saves.move_log import whole_moves

    if (state := moment.state) is None:
        return {}
    pauses = state.game.program.pauses
    most = _LISTED_MOVES + 1 if pauses and pauses.picked else None
    return {seat: [*islice(whole_moves(state, seat), most)] for seat in state.actors}


def _elsewhere(moment: Moment) -> dict[str, list[str]]:
    phases = moment.game.rules.phases
    here = {action.name.text for action in phases[moment.snapshot.phase].actions}
    others = {
        phase.name.text: [each.name.text for each in phase.actions if each.name.text not in here]
        for phase in phases
    }
    return {name: actions for name, actions in others.items() if actions}


def _json(
    moment: Moment, depth: int, values: list[Breakdown], verdicts: list[MoveVerdict]
) -> dict[str, Any]:
    game, trouble, explainer = moment.game, moment.trouble, _explainer(moment, depth)
    return {
        "version": JSON_VERSION,
        "game": game.name,
        "players": game.players,
        "options": dict(game.options),
        "move": moment.number,
        "coming": moment.coming,
        "error": trouble.diagnostic.to_json() if isinstance(trouble, RuleError) else None,
        "refused": trouble.refusal.text if isinstance(trouble, IllegalMove) else None,
        "position": _position(moment),
        "legal": {str(seat): moves for seat, moves in _legal(moment).items()},
        "not_on_offer": [verdict.to_json() for verdict in explainer.not_on_offer()],
        "ending": explainer.ending().to_json(),
        "values": [value.to_json() for value in values],
        "why": [verdict.to_json() for verdict in verdicts],
    }
