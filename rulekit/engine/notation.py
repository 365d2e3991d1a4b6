"""Reading a move as it is typed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulekit.engine.labels import Labels, Names, noun, quoted, tidy
from rulekit.engine.moves import Move
from rulekit.engine.tables import Tables
from rulekit.errors import Refusal
from rulekit.program.machine import Action, Parameter, Phase, Question
from rulekit.program.types import Kind

# In words, when it is typed with spaces.
_LONGEST_NAME = 6
_SHORTEST_RANGE = 4
_NOUNS = {Kind.PLAYER: ("seat", "player"), Kind.TEAM: ("team",)}


def read_action(
    tables: Tables, text: str, phase: Phase | Question | None
) -> tuple[Action, list[int]] | Refusal:
    """The action that `text` names, that of `phase` if it has one, and its arguments.

    An argument may be outside its parameter's range. For a whole set, the action is as written, and
    the cards' faces are the last arguments: there may be any number.
    """
    words = text.split()
    everywhere = tables.program.actions
    here = phase.actions if phase else everywhere
    refusal = None
    for action, rest in _named(here, words):
        if action.suffix and [tidy(word).casefold() for word in rest[-1:]] == [action.suffix]:
            rest = rest[:-1]
        elif action.suffix == "done" or (action.suffix and rest[-1:] == ["done"]):
            continue
        elif action.suffix and action.written:
            action = action.written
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
    found, pauses = _read_move_of(tables, text, phase), tables.program.pauses
    if not (pauses and isinstance(found, Refusal)) or (phase and found.name != "wrong_phase"):
        return found
    # An answer belongs to no phase, and its range may differ from one question to another.
    answers = [_read_move_of(tables, text, question) for question in pauses.questions]
    moves = [each for each in answers if isinstance(each, Move)]
    reasons = [e for e in answers if isinstance(e, Refusal) and e.name != "wrong_phase"]
    return moves[0] if moves else reasons[0] if phase and reasons else found


def _read_move_of(tables: Tables, text: str, phase: Phase | Question | None) -> Move | Refusal:
    found = read_action(tables, text, phase)
    if isinstance(found, Refusal):
        return found
    action, arguments = found
    for parameter, value in zip(parameters_for(action, len(arguments)), arguments, strict=True):
        if not parameter.low <= value < parameter.low + parameter.size:
            said = f"{quoted(tables.labels.text(parameter.kind, value))} is never a choice"
            return Refusal(
                parameter.name, f"{said} for `{parameter.name}`.", parameter.span, "choose"
            )
    if not action.picks_a_set:
        return tables.moves[action.move_id(arguments)]
    first, earlier = picks_of(tables, action, arguments)[0], len(action.parameters) - 1
    kind = action.parameters[-1].kind
    cards = (tables.labels.text(kind, card) for card in sorted(arguments[earlier:]))
    return Move(first.id, action.name, (*first.arguments[:earlier], *cards))


def parameters_for(action: Action, count: int) -> tuple[Parameter, ...]:
    """The parameter of each of so many arguments. A set takes all that the others leave."""
    if not action.picks_a_set:
        return action.parameters
    *earlier, last = action.parameters
    return (*earlier, *[last] * (count - len(earlier)))


def picks_of(tables: Tables, action: Action, arguments: list[int]) -> list[Move]:
    """For a whole set: a move that picks each card, and then the one that says `done`."""
    count = len(action.parameters) - 1
    earlier, faces = arguments[:count], sorted(arguments[count:])
    pick = tables.moves.actions[action.first_id]
    done = tables.moves.actions[pick.first_id + pick.id_count]
    ids = [*(pick.move_id([*earlier, face]) for face in faces), done.move_id(earlier)]
    return [tables.moves[each] for each in ids]


def _wrong_phase(tables: Tables, action: Action, phase: Phase | Question) -> Refusal:
    rule = tables.program.rules[action.rule]
    offered = listing([*dict.fromkeys(f"`{other.name}`" for other in phase.actions)])
    home = f"belongs to the phase `{rule.owner}`" if rule.owner else "has not been asked for"
    now = f"Now, in `{phase.name}`," if isinstance(phase, Phase) else "Now a question is open, and"
    text = f"`{action.name}` {home}. {now} the choice is {offered}."
    return Refusal("wrong_phase", text, rule.span, "text")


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
    labels, parameters = tables.labels, parameters_for(action, len(words))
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
    count, parameters = len(action.parameters), action.parameters
    form = " ".join([action.name, *(parameter.name.upper() for parameter in parameters)])
    takes = {0: "no arguments", 1: "one argument"}.get(count, f"{count} arguments")
    text = f"`{action.name}` takes {takes}: write `{form}`."
    return Refusal("arguments", text, tables.program.rules[action.rule].span, "text")


def _on_offer(labels: Labels, parameter: Parameter) -> Names:
    if parameter.kind not in labels.names and parameter.kind is not Kind.BOOL:
        return Names([])
    values = range(parameter.low, parameter.low + parameter.size)
    return Names([labels.text(parameter.kind, value) for value in values])
