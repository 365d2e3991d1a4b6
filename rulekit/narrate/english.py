"""The little English that commentary needs. A word that is not listed is left as written."""

import re

_VERBS = """
    accept add announce answer ask attack beat begin bet bid block build burn bury buy call
    capture catch challenge change check choose claim collect complete concede continue count
    cover cut deal declare decline defend discard do double draw drop end exchange fail fill find
    finish fish flip fold follow gamble get give go guess hit hold jump keep knock lay lead leave
    lift look lose make match meld miss move name need offer open order pair pass pay peg pick place
    play predict pull put raise reach redeal refuse resign return reveal ruff run say score select
    sell send set shed shoot show shuffle sit skip split stack stand start stay steal stick stop
    swap sweep take throw trade trail trump try turn twist use wager wait win wish
    barter break earn fetch glean hide hire house pack raid settle spill tire
"""
# Zone names that need no "pile" or "cards" after them.
_PLACES = """
    army bag bank bench blind board boneyard book box cell center centre column crib dealer deck
    display dummy field foundation graveyard grid hand heap hole kitty layout library market meld
    middle nest pack pile pond pool pot pyramid reserve river row shoe skat stack starter stock
    stockpile supply table tableau talon trash trick upcard waste widow
    blanket hamper plate stall street
"""


def _with_s(word: str) -> str:
    if word.endswith(("s", "sh", "ch", "o", "x")):
        return word + "es"
    return word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"


THIRD_PERSON = {verb: _with_s(verb) for verb in _VERBS.split()} | {"are": "is", "have": "has"}
# Verbs that take cards from one place to another.
CARRYING = ("deal", "flip", "move", "turn")
SECOND_PERSON = {third: verb for verb, third in THIRD_PERSON.items()}
_PLACE_NAMES = frozenset(_PLACES.split())


def words(name: str) -> str:
    """`pick_up` as "pick up"."""
    return name.replace("_", " ").strip() or name


def capitalised(text: str) -> str:
    """With a first capital, unless its first word has a spelling of its own, as "mCoins" has."""
    rest = text.partition(" ")[0][1:]
    return text[:1].upper() + text[1:] if rest == rest.lower() else text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def names_a_place(name: str) -> bool:
    last = words(name).split()[-1].lower()
    return last in _PLACE_NAMES or last.endswith("s") or not last.isascii()


def plural(noun: str) -> str:
    """ "draw piles". A noun that is not listed is left as written."""
    return _with_s(noun) if noun.split()[-1] in _PLACE_NAMES else noun


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def is_owned(text: str) -> bool:
    """Whether `text` starts with a thing, so that an "'s" before it cannot mean "is"."""
    match = re.match(r" (\w+)", text)
    return match is not None and match[1] in {*_PLACE_NAMES, "card", "cards", "score", "turn"}


def takes_an_object(text: str) -> bool:
    """Whether a name after `text` is surely no subject, so that "you" can stand for it."""
    return text.endswith((" to ", " from ", " with ", " for ", " asks ", " gives ", " against "))


def is_about_taking(text: str) -> bool:
    """Whether a sentence's first verb, with which `text` starts, brings cards to a hand."""
    return re.match(r" (takes?|draws?|picks? up|goe?s? fishing)\b", text) is not None


def has_a_stop(text: str) -> bool:
    """Whether the author has ended the sentence, perhaps inside quotes or brackets."""
    return text.rstrip("\"'”’»)」 ").endswith(tuple(".!?…。！？"))


def starts_with_a_verb(text: str) -> bool:
    match = re.match(r" (\w+)\b", text)
    return match is not None and (match[1] in THIRD_PERSON or match[1] in SECOND_PERSON)
