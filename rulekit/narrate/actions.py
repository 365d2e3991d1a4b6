"""The words for a move: the author's `say`, or else its action and arguments."""

from rulekit.engine.events import Acted, Cards, Moved, Said, Value
from rulekit.narrate import english
from rulekit.narrate.lines import Phrase, Piece, joined, phrase
from rulekit.narrate.second_person import addressed
from rulekit.narrate.subscripts import renumbered, subscripted_by
from rulekit.narrate.wording import Wording
from rulekit.program.board import Zone
from rulekit.program.machine import Parameter
from rulekit.program.types import Kind

_CARD_KINDS = (Kind.CARD.value, Kind.FACE.value)
_POSSESSIVE = ("'s ", "’s ")


def tell_action(made: Acted, wording: Wording) -> Phrase:
    """For an action without a `say`: "Seat 1 picks up", or else "Seat 1: from hand 3H"."""
    name = english.words(made.action)
    verb, rest = _verb_and_rest(made.action)
    if verb:
        opening = phrase(wording.does(made.player, verb), f" {rest}".rstrip())
    else:
        opening = phrase(wording.player(made.player), ": ", name)
    return phrase(opening, tell_arguments(made, wording))


def tell_arguments(made: Acted, wording: Wording) -> Phrase:
    """They start with a space, if there are any. Those that are yes or no come last, by name."""
    arguments = _arguments(made, wording)
    flags = [
        phrase(f"{english.words(parameter.name)}: ", wording.value(Kind.BOOL, texts[0]))
        for parameter, texts in arguments
        if parameter.kind is Kind.BOOL
    ]
    arguments = [each for each in arguments if each[0].kind is not Kind.BOOL]
    told = [_argument(*each, wording, alone=len(arguments) == 1) for each in arguments]
    only_cards = all(parameter.mode == "face" for parameter, _ in arguments)
    aside = phrase(" (", joined(flags, ", "), ")") if flags else []
    return phrase(" " * bool(told), joined(told, ", ", " and " * only_cards), aside)


def _argument(parameter: Parameter, texts: Cards, wording: Wording, *, alone: bool) -> Phrase:
    if parameter.some:
        return wording.cards(texts, listed=len(texts)) if texts else phrase("no cards")
    text, name = texts[0], english.words(parameter.name)
    if parameter.kind is not Kind.INT:
        return wording.value(Kind.FACE if parameter.kind is Kind.TWIN else parameter.kind, text)
    picks = subscripted_by(wording.program).get(parameter.slot)
    if picks or parameter.mode == "position":
        name = wording.noun(picks) if picks and not picks.family.columns else name
        return phrase(name, " ", wording.value(Kind.INT, text and str(int(text) + wording.first)))
    return phrase("" if alone else f"{name} ", wording.value(Kind.INT, text))


def tell_placing(made: Acted, shift: Moved, wording: Wording) -> Phrase | None:
    """ "Seat 1 builds 5H on column 3", if that leaves out neither the action nor an argument."""
    source, target = wording.zones[shift.source], wording.zones[shift.target]
    verb, rest = _verb_and_rest(made.action)
    cards, there = wording.cards(shift.cards), wording.zone(target, made.player)
    journey = phrase(" from ", wording.zone(source, made.player), " to ", there)
    if not verb:
        named = cards_in_action(made, wording) == [shift.cards]
        return phrase(tell_action(made, wording), ",", journey) if named else None
    opening = phrase(wording.does(made.player, verb), f" {rest}".rstrip(), " ")
    # The sentence has a seat only as an owner, which would hide that it was chosen.
    if any(p.kind in (Kind.PLAYER, Kind.TEAM) for p, _ in _arguments(made, wording)):
        return None
    told = {piece.text for piece in cards if piece.kind == "card"} | _names_of(target, wording)
    places = made.action != "move" and wording.subscripts(target) and rest in ("", "off", "down")
    if places and made.arguments and told.issuperset(made.arguments):
        return phrase(opening, cards, " on ", there)
    told |= _names_of(source, wording)
    if made.action in english.CARRYING and told.issuperset(made.arguments):
        return phrase(opening, cards, journey)
    return None


def _verb_and_rest(action: str) -> tuple[str | None, str]:
    """A name such as `double_or_nothing` or `run_of_three` has no verb that is safe to change."""
    first, *rest = english.words(action).split(" ")
    sure = first in english.THIRD_PERSON and {"and", "or", "then", "of"}.isdisjoint(rest)
    return first if sure else None, " ".join(rest)


def _names_of(zone: Zone, wording: Wording) -> set[str]:
    """The arguments that a mention of `zone` gives."""
    which = Wording(wording.program, wording.names).subscripts(zone)
    pairs = zip(zone.family.dimensions, zone.subscripts, strict=True)
    ranks = (wording.program.deck.ranks[n] for each, n in pairs if each.kind is Kind.RANK)
    return {zone.name, *ranks, *"".join(piece.text for piece in which).split()}


def cards_in_action(made: Acted, wording: Wording) -> list[Cards]:
    return [texts for parameter, texts in _arguments(made, wording) if parameter.mode == "face"]


def _arguments(made: Acted, wording: Wording) -> list[tuple[Parameter, Cards]]:
    """Each parameter with its one argument, or with the cards of its set.

    Events do not name the phase, so an action is told from its namesakes by its arguments.
    """
    program, given = wording.program.written, made.arguments
    faces = {face.text for face in program.deck.faces}
    namesakes = [
        [(p, given[n:] if p.some else given[n : n + 1]) for n, p in enumerate(action.parameters)]
        for action in program.actions
        if action.name == made.action
        and (
            len(given) >= len(action.parameters) - 1
            if action.picks_a_set
            else len(given) == len(action.parameters)
        )
    ]
    return max(
        namesakes,
        key=lambda arguments: sum(
            (parameter.kind in (Kind.FACE, Kind.TWIN)) == (text in faces)
            for parameter, texts in arguments
            for text in texts
        ),
    )


def cards_in_say(said: Said) -> list[tuple[str | None, ...]]:
    return [p.items for p in said.parts if isinstance(p, Value) and p.kind in _CARD_KINDS]


def tell_say(said: Said, wording: Wording) -> Phrase:
    """The author's sentence. It speaks to "you" only where the grammar is certain."""
    by_name = Wording(wording.program, wording.names, None, wording.first)
    parts = renumbered(said, wording.program, wording.first).parts
    told = phrase(*(part if isinstance(part, str) else tell_value(part, by_name) for part in parts))
    if len(told) < 2:
        return told
    if wording.you is None or told[0].seat != wording.you or told[1].text.startswith(_POSSESSIVE):
        return _with_pronouns(told, wording)
    predicate = addressed(told[1:], {suit.name for suit in wording.program.deck.suits})
    if predicate is None:
        return _with_pronouns(told, by_name)
    return _with_pronouns(phrase(wording.player(wording.you), predicate), wording)


def _with_pronouns(told: Phrase, wording: Wording) -> Phrase:
    """ "your" or "their" for a possessive, and "you" after a word such as "to"."""
    pieces = [*told, Piece("text", "")]
    seats = {piece.seat for piece in told} - {None}
    for index, piece in enumerate(told):
        before, after = pieces[index - 1].text, pieces[index + 1]
        listener = piece.seat == wording.you
        if piece.seat is None or before.endswith((" & ", " and ")) or after.text.startswith(" &"):
            continue
        is_object = english.takes_an_object(before)
        if after.text.startswith(_POSSESSIVE):
            # With another player in the sentence, "their" could mean either.
            again = index and told[0].seat is not None and seats == {piece.seat}
            if (listener or again) and (is_object or english.is_owned(after.text[2:])):
                pieces[index] = Piece("player", "your" if listener else "their", piece.seat)
                pieces[index + 1] = Piece("text", after.text[2:])
        elif listener and is_object and not english.starts_with_a_verb(after.text):
            pieces[index] = wording.player(piece.seat)
    return phrase(pieces)


def tell_value(value: Value, wording: Wording) -> Phrase:
    if not value.items:
        return phrase("nothing")
    if value.kind in _CARD_KINDS and "none" not in value.items:
        return wording.cards(value.items, listed=len(value.items))
    return joined((wording.value(Kind(value.kind), item) for item in value.items), ", ", " and ")
