"""Turns an author's sentence about a player into one about "you", or declines to.

"Runs" may be a verb or a noun, and English does not mark which. A sentence with the player's name
is always right, so any doubt leaves it as it was written.
"""

import re
from collections.abc import Collection

from rulekit.narrate.english import SECOND_PERSON
from rulekit.narrate.lines import Phrase, Piece

# Values are masked at the same length, so that a card or a name is never read as a word.
_CARD, _PLAYER = "■", "●"
_MASKS = {"card": _CARD, "player": _PLAYER, "suit": "◆"}
_WORD = r"\w[\w'’-]*"
_TOKEN = re.compile(rf"{_WORD}|{_PLAYER}+|\S")
_JOINS = ("and", "but", "then")
_LINKS = {*_JOINS, "or", "nor", "so", "yet", *",;:.!?(-–—&+/"}
_BEFORE_A_NOUN = re.compile(r"a|an|the|no|for|of|in|on|to|with|from|[0-9]+")
_PRONOUN = re.compile(r"(?i)\b(he|she|they|him|his|hers?|theirs?|\w+sel(f|ves))\b")
_SURELY_A_VERB = re.compile(
    r"(is|has|takes|goes|gives|gets|puts|lays|loses|keeps|(turns|picks) (up|over))\b"
    rf"|\w+ (a|an|the|it)\b(?!-)|(draws|plays) {_CARD}"
)


def addressed(predicate: Phrase, nouns: Collection[str]) -> Phrase | None:
    """What follows a name, as it would follow "you"; None if that is not certain.

    `nouns` are words that are no verbs in this game.
    """
    text = "".join(p.text if p.kind == "text" else _MASKS[p.kind] * len(p.text) for p in predicate)
    verbs = _verb_offsets(text, nouns)
    if verbs is None:
        return None
    pieces, offset = [], 0
    for piece in predicate:
        changed = piece.text
        for word in reversed(list(re.finditer(_WORD, piece.text))):
            if offset + word.start() in verbs:
                changed = changed[: word.start()] + SECOND_PERSON[word[0]] + changed[word.end() :]
        pieces.append(Piece(piece.kind, changed, piece.seat))
        offset += len(piece.text)
    return pieces


def _verb_offsets(text: str, nouns: Collection[str]) -> set[int] | None:
    """Where the subject's verbs start. None if some word may or may not be one."""
    tokens = list(_TOKEN.finditer(text))
    words = [*(token[0] for token in tokens), ".", "."]
    if text[:1] != " " or words[0] not in SECOND_PERSON or words[1] == ":" or _PRONOUN.search(text):
        return None
    verbs = {tokens[0].start()}
    # Since the last verb: whether a link has come, and whether a list or another subject may have.
    linked = tangled = False
    for index, token in enumerate(tokens[1:], 1):
        before, word, after = words[index - 1 : index + 2]
        inflected = word.lower().endswith(("s", "n't", "n’t"))
        if word in _LINKS:
            linked = True
        elif word[0] == _PLAYER and before in _LINKS and after in SECOND_PERSON:
            break  # The rest is about that player.
        elif not (linked and inflected) or word in nouns or _BEFORE_A_NOUN.fullmatch(before):
            tangled |= linked or inflected
        elif tangled or before not in _JOINS or word not in SECOND_PERSON:
            return None
        elif _SURELY_A_VERB.match(text, token.start()) or (
            _LINKS.issuperset([*words[1:index], after])  # Verbs alone: "bids and passes".
        ):
            verbs.add(token.start())
            linked = False
        else:
            return None
    return verbs
