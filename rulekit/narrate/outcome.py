"""Sentences about the end of a game."""

from collections.abc import Sequence

from rulekit.narrate.lines import Line, Phrase, joined, phrase, sentence
from rulekit.narrate.wording import Wording
from rulekit.program.types import Kind


def tell_outcome(
    finished: bool, scores: Sequence[int], winners: Sequence[int], wording: Wording
) -> list[Line]:
    """Who won, then the scores, unless they are all 0."""
    verdict = sentence("result", _verdict(finished, winners, wording))
    return [verdict, sentence("result", _scores(scores, wording))] if any(scores) else [verdict]


def _verdict(finished: bool, winners: Sequence[int], wording: Wording) -> Phrase:
    program = wording.program
    if not finished:
        limit = program.ending.max_moves
        return phrase(f"the game stops unfinished at its limit of {limit:,} moves: nobody wins")
    if not winners:
        return phrase(wording.does(0, "lose") if program.players == 1 else "nobody wins")
    if len(winners) == 1:
        return wording.does(winners[0], "win")
    one_team = len({seat % program.teams for seat in winners}) == 1
    if not one_team and len(winners) == program.players - 1:
        loser = next(seat for seat in range(program.players) if seat not in winners)
        return phrase(wording.does(loser, "lose"), ", and the others share the win")
    return phrase(wording.players(winners), " win" if one_team else " share the win")


def _scores(scores: Sequence[int], wording: Wording) -> Phrase:
    if len(scores) == 1:
        return phrase(f"score: {scores[0]}")
    teams = wording.program.teams
    if all(score == scores[seat % teams] for seat, score in enumerate(scores)):
        told = [
            phrase(f"{scores[team]} for ", wording.holder(Kind.TEAM, team)) for team in range(teams)
        ]
    else:
        told = [phrase(f"{score} for ", wording.player(seat)) for seat, score in enumerate(scores)]
    return phrase("scores: ", joined(told, ", "))
