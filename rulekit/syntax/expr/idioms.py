"""What players say at a table, and the step that does it."""

import re

_TURN = r"(a |an |the |my |your |their |his |her |one |this )?(next )?(turn|go)"
# The first that fits the whole sentence is taken.
_IDIOMS = (
    (
        rf"(play|go|move|lead) (again|once more)|(repeat|retain) {_TURN}|keep (playing|going)"
        r"|((play|take|get|have|gain) )?(an )?(another|extra|second|bonus) (turn|go|card|time)",
        "write `keep turn`, and the same player moves again",
    ),
    (
        rf"((the )?next( player)? |you |they )?(miss|misses|lose|loses|skip|skips) {_TURN}"
        r"|skip (the )?(next|one|a) player",
        "write `skip`, and the next player misses a turn",
    ),
    (
        rf"(pass|hand|move) {_TURN} to .+|give (the turn|the lead|lead) to .+|\w+ goes next",
        "write `give turn to PLAYER`",
    ),
    (
        rf"(end|finish|pass) {_TURN}|next (turn|player)",
        "a turn ends by itself after each move, unless `keep turn` runs: leave this out",
    ),
    (
        r"(change|switch|flip|turn|reverse) (the )?(direction|order|play|round|around)( of play)?",
        "write `reverse`",
    ),
    (r"(deal|shuffle and deal) again|(start a )?new deal", "write `redeal`"),
    (
        r"((i|me|you|player|mover) )?(win|wins)( the game| game)?"
        r"|game over|(finish|stop|end) (the )?game",
        "write `end game`; `winner`, under `ending`, says who wins",
    ),
    (
        r"(end|finish|leave) (the |this )?(round|phase|deal|hand)",
        "write `goto PHASE`, with the phase that comes next",
    ),
    (
        r"(take|pick up|pickup) (\d+|a|one|two|three|four)( cards?)?( from .+)?",
        "write `deal N from ZONE to me.hand`",
    ),
    (r"(pick up|pickup) .+", "write `move CARDS to me.hand`"),
)
# A real step is longer only if it is no idiom, and the patterns need not face a long one.
_MOST_WORDS = 12


def step_for(words: list[str]) -> str | None:
    """A hint, if the words are a way of saying what some step does."""
    sentence = " ".join(words).lower().rstrip(" .!") if len(words) <= _MOST_WORDS else ""
    return next((hint for pattern, hint in _IDIOMS if re.fullmatch(pattern, sentence)), None)
