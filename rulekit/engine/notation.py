"""Reading a move as it is typed."""

from collections.abc import Sequence

from rulekit.engine.labels import Labels, Names, noun, quoted, tidy
from rulekit.engine.moves import Move, id_of
from rulekit.engine.tables import Tables
from rulekit.errors import Refusal
from rulekit.program.machine import Action, Parameter, Phase
from rulekit.program.types import Kind


def read_action(
    tables: Tables, text: str, phase: Phase | None
) -> tuple[Action, list[int]] | Refusal:
    """The action that `text` names, that of `phase` if it has one, and its arguments.

    An argument may be outside its parameter's range.
    """
    words = text.split()
    phases = tables.program.phases
    everywhere = [action for each in phases for action in each.actions]
    refusal = None
    for actions in ([phase.actions] if phase else []) + [everywhere]:
        names = Names([action.name for action in actions])
        for length in range(min(len(words), 1 + max(map(_spaces, names.names), default=0)), 0, -1):
            found = names.find(" ".join(words[:length]))
            if found is None:
                found = names.find("_".join(words[:length]))
            for action in actions if found is not None else ():
                if action.name != names.names[found or 0]:
                    continue
                if phase and actions is everywhere:
                    return wrong_phase(tables, action, phase)
                arguments = _arguments(tables, action, words[length:])
                if not isinstance(arguments, Refusal):
                    return action, arguments
                refusal = refusal or arguments
        if refusal:
            return refusal
    names = Names([action.name for action in (phase.actions if phase else everywhere)])
    said = f"There is no action called {quoted(words[0])}" if words else "No move was given"
    return Refusal("unknown_action", sentence(said + names.hint(text)), None, "text")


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
    return tables.moves[id_of(action, arguments)]


def wrong_phase(tables: Tables, action: Action, phase: Phase) -> Refusal:
    rule = tables.program.rules[action.rule]
    offered = listing([f"`{other.name}`" for other in phase.actions])
    text = f"`{action.name}` belongs to the phase `{rule.owner}`. Now, in `{phase.name}`, "
    return Refusal("wrong_phase", f"{text}the choice is {offered}.", rule.span, "text")


def listing(texts: Sequence[str], most: int = 20) -> str:
    """`a, b or c`, cut short if there are many."""
    if len(texts) > most:
        return f"{', '.join(texts[:most])} or {len(texts) - most} more"
    return " or ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def sentence(text: str) -> str:
    return text if text.endswith(("?", ".", "!")) else f"{text}."


def _spaces(name: str) -> int:
    return name.count(" ") + name.count("_")


def _arguments(tables: Tables, action: Action, words: list[str]) -> list[int] | Refusal:
    labels, parameters = tables.labels, action.parameters
    if (values := _match(labels, parameters, words)) is not None:
        return values
    if len(words) == len(parameters):
        for parameter, word in zip(parameters, words, strict=True):
            if labels.read(parameter.kind, word) is None:
                text = f"`{parameter.name}` must be {noun(parameter.kind)}, not {quoted(word)}"
                hint = _on_offer(labels, parameter).hint(tidy(word))
                return Refusal("unknown_argument", sentence(text + hint), parameter.span, "text")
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


def _match(labels: Labels, parameters: Sequence[Parameter], words: list[str]) -> list[int] | None:
    """Shares the words among the parameters. A label may be several words: `wild card`."""
    reached: dict[int, list[int]] = {0: []}
    for parameter in parameters:
        names = labels.names[parameter.kind].names if parameter.kind in labels.names else ()
        longest = 1 + max((name.count(" ") for name in names), default=0)
        ahead: dict[int, list[int]] = {}
        for start, values in reached.items():
            for end in range(start + 1, min(start + longest, len(words)) + 1):
                value = labels.read(parameter.kind, " ".join(words[start:end]))
                if value is not None:
                    ahead.setdefault(end, [*values, value])
        reached = ahead
    return reached.get(len(words))
