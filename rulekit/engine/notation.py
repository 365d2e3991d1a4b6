"""Reading a move as it is typed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.engine.labels import Labels, Names, noun, quoted, tidy
from rulekit.engine.moves import Move
from rulekit.engine.tables import Tables
from rulekit.errors import Refusal
from rulekit.program.machine import Action, Parameter, Phase
from rulekit.program.types import Kind

# In words, when it is typed with spaces.
_LONGEST_NAME = 6
_SHORTEST_RANGE = 4
_NOUNS = {Kind.PLAYER: ("seat", "player"), Kind.TEAM: ("team",)}


def read_action(
    tables: Tables, text: str, phase: Phase | None
) -> tuple[Action, list[int]] | Refusal:
    """The action that `text` names, that of `phase` if it has one, and its arguments.

    An argument may be outside its parameter's range.
    """
    words = text.split()
    everywhere = [action for each in tables.program.phases for action in each.actions]
    here = phase.actions if phase else everywhere
    refusal = None
    for action, rest in _named(here, words):
        arguments = _arguments(tables, action, without_nouns(action, rest))
        if not isinstance(arguments, Refusal):
            return action, arguments
        refusal = refusal or arguments
    if refusal:
        return refusal
    if phase and (elsewhere := next(_named(everywhere, words), None)):
        return _wrong_phase(tables, elsewhere[0], phase)
    said = f"There is no action called {quoted(words[0])}" if words else "No move was given"
    hint = Names([action.name for action in here]).hint(words[0] if words else "")
    return Refusal("unknown_action", sentence(said + hint), None, "text")


def _named(actions: Sequence[Action], words: list[str]) -> Iterator[tuple[Action, list[str]]]:
    """Each action that the words begin with, and the other words. `pick up` is `pick_up`."""
    yield from ((action, words[1:]) for action in actions if [action.name] == words[:1])
    loose = [tidy(word).casefold() for word in words[:_LONGEST_NAME]]
    for length in range(len(loose), 0, -1):
        name = "_".join(loose[:length]).replace("-", "_")
        yield from ((a, words[length:]) for a in actions if tidy(a.name).casefold() == name)


def read_move(tables: Tables, text: str, phase: Phase | None) -> Move | Refusal:
    """The move that `text` names, legal or not."""
    found = read_action(tables, text, phase)
    if isinstance(found, Refusal):
        return found
    action, arguments = found
    for parameter, value in zip(action.parameters, arguments, strict=True):
        if not parameter.low <= value < parameter.low + parameter.size:
            said = f"{quoted(tables.labels.text(parameter.kind, value))} is never a choice"
            return Refusal(
                parameter.name, f"{said} for `{parameter.name}`.", parameter.span, "choose"
            )
    return tables.moves[action.move_id(arguments)]


def _wrong_phase(tables: Tables, action: Action, phase: Phase) -> Refusal:
    rule = tables.program.rules[action.rule]
    offered = listing([f"`{other.name}`" for other in phase.actions])
    text = f"`{action.name}` belongs to the phase `{rule.owner}`. Now, in `{phase.name}`, "
    return Refusal("wrong_phase", f"{text}the choice is {offered}.", rule.span, "text")


def listing(texts: Sequence[str], most: int = 20) -> str:
    """`a, b or c`, cut short if there are many."""
    if len(texts) > most:
        return f"{', '.join(texts[:most])} or {len(texts) - most} more"
    return " or ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def ranges(numbers: Sequence[int]) -> list[str]:
    """Rising numbers as texts, with each long run as one: `0`, `2 to 100`."""
    texts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        texts += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RANGE else run
    return texts


def without_nouns(action: Action, words: Sequence[str]) -> list[str]:
    """The words for arguments, with `Seat 1` or `place 2` as just the number."""
    kept = list(words)
    for index, parameter in enumerate(action.parameters):
        nouns = ("place",) if parameter.mode == "position" else _NOUNS.get(parameter.kind, ())
        if index + 1 < len(kept) and tidy(kept[index]).casefold() in nouns:
            del kept[index]
    return kept


def sentence(text: str) -> str:
    return text if text.endswith(("?", ".", "!")) else f"{text}."


def _arguments(tables: Tables, action: Action, words: list[str]) -> list[int] | Refusal:
    labels, parameters = tables.labels, action.parameters
    if len(words) == len(parameters):
        values = []
        for parameter, word in zip(parameters, words, strict=True):
            value = labels.read(parameter.kind, word)
            if value is None:
                text = f"`{parameter.name}` must be {noun(parameter.kind)}, not {quoted(word)}"
                hint = _on_offer(labels, parameter).hint(tidy(word))
                return Refusal("unknown_argument", sentence(text + hint), parameter.span, "text")
            values.append(value)
        return values
    count = len(parameters)
    form = " ".join([action.name, *(parameter.name.upper() for parameter in parameters)])
    takes = {0: "no arguments", 1: "one argument"}.get(count, f"{count} arguments")
    text = f"`{action.name}` takes {takes}: write `{form}`."
    return Refusal("arguments", text, tables.program.rules[action.rule].span, "text")


def _on_offer(labels: Labels, parameter: Parameter) -> Names:
    if parameter.kind not in labels.names and parameter.kind is not Kind.BOOL:
        return Names([])
    values = range(parameter.low, parameter.low + parameter.size)
    return Names([labels.text(parameter.kind, value) for value in values])
