"""Error messages for a sentence that cannot be parsed, each with a suggested fix."""

from dataclasses import dataclass
from typing import NamedTuple

from rulekit.diagnostics import Diagnostics, Span, nearest
from rulekit.syntax.expr.idioms import step_for
from rulekit.syntax.expr.lexer import RESERVED, Lexeme
from rulekit.syntax.yaml.offsets import Offsets
from rulekit.syntax.yaml.tree import shortened

VERBS = {
    "move": "move CARDS to ZONE",
    "deal": "deal N from ZONE to ZONE",
    "fill": "fill ZONE to N from ZONE",
    "turn": "turn CARDS face up",
    "shuffle": "shuffle ZONE",
    "show": "show CARDS to PLAYERS",
    "set": "set VAR to X",
    "add": "add N to VAR",
    "let": "let NAME = X",
    "pick": "pick NAME from LIST",
    "reverse": "reverse",
    "skip": "skip N",
    "keep": "keep turn",
    "give": "give turn to PLAYER",
    "goto": "goto PHASE",
    "end": "end game",
    "redeal": "redeal",
    "run": "run PROCEDURE(a, b)",
    "ask": "ask PLAYERS to ANSWER",
    "invite": "invite PLAYERS to ANSWER",
    "later": "later STEP",
}
# Alone, `burn` is likelier a procedure than a slip for `turn`.
_BUT_TURN = [verb for verb in VERBS if verb != "turn"]
_OTHER_VERBS = {
    **dict.fromkeys(("put", "play", "discard", "take", "place"), VERBS["move"]),
    **dict.fromkeys(("subtract", "decrease", "decrement"), "add -N to VAR"),
    **dict.fromkeys(("increase", "increment"), VERBS["add"]),
    **dict.fromkeys(("call", "do"), VERBS["run"]),
    **dict.fromkeys(("peek", "look", "reveal", "see"), VERBS["show"]),
    **dict.fromkeys(("swap", "exchange"), "let held = A`, then `move B to A` and `move held to B"),
    **dict.fromkeys(("offer", "allow"), VERBS["invite"]),
    **dict.fromkeys(("wait", "await", "prompt", "request", "force"), VERBS["ask"]),
    **dict.fromkeys(("defer", "queue", "afterwards"), VERBS["later"]),
    **dict.fromkeys(("flip", "expose", "uncover"), VERBS["turn"]),
    **dict.fromkeys(("hide", "conceal"), "turn CARDS face down"),
    "draw": VERBS["deal"],
    "go": VERBS["goto"],
    "say": 'say: "TEXT"',
    "if": "if: CONDITION`, with the steps under `then:",
    "for": "for: NAME in LIST`, with the steps under `do:",
    "while": "while: CONDITION`, with the steps under `do:",
    "until": "while: not CONDITION`, with the steps under `do:",
    **dict.fromkeys(
        ("repeat", "loop"), "for: n in 1..3` or `while: CONDITION`, with the steps under `do:"
    ),
}
_MAPPINGS = ("if", "else", "for", "while", "until", "repeat", "loop", "say")
_CARD_LISTS = (".csv", ".tsv", ".txt")
PAUSING_VERBS = ("ask", "invite", "later")
WHERE_TO_PAUSE = "a move pauses only in steps: under `do`, `enter` or `turn_start`"
_JOINERS = ("and", "then", ",", ";")
_SPELLINGS = {
    "!": "not", "¬": "not", "NOT": "not", "Not": "not",
    "&&": "and", "&": "and", "AND": "and", "And": "and",
    "||": "or", "|": "or", "OR": "or", "Or": "or", "IN": "in",
    "=": "==", "===": "==", "is": "==", "equals": "==", "!==": "!=", "<>": "!=", "≠": "!=",
    "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=",
    "/": "//", "÷": "//", "div": "//", "mod": "%", "×": "*", "...": "..", "…": "..",
    "−": "-", "–": "-", "—": "-", "，": ",", "（": "(", "）": ")",
}  # fmt: skip
_CURLY_QUOTES = "“”‘’„‚«»"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_WORTH_NAMING = ("to", "under", "from", "turn", "game", "=", "else", ")", "]", "}", ",")


@dataclass(frozen=True, slots=True)
class Stop:
    """The parser took `index` of the words, and then wanted one of `expected`."""

    start: str
    words: list[Lexeme]
    index: int
    offsets: Offsets
    expected: frozenset[str]

    def text(self, shift: int = 0) -> str:
        index = self.index + shift
        return self.words[index].text if 0 <= index < len(self.words) else ""

    def kind(self, shift: int = 0) -> str:
        index = self.index + shift
        return self.words[index].kind if 0 <= index < len(self.words) else ""

    def span(self, index: int | None = None) -> Span:
        """The place of a word: by default the one refused, or the last if they ran out."""
        if not self.words:
            return self.offsets.span(0, 0)
        word = self.words[min(self.index, len(self.words) - 1) if index is None else index]
        return self.offsets.span(word.start, word.end)


class _Mistake(NamedTuple):
    code: str
    message: str
    hint: str | None
    span: Span | None = None


def report(stop: Stop, diagnostics: Diagnostics) -> None:
    readings = (
        _idiom,
        _verb,
        _quote,
        _facing,
        _two_steps,
        _pause_as_value,
        _question,
        _set,
        _prose,
        _emptiness,
        _habit,
        _bracket,
    )
    mistake = next(filter(None, (reading(stop) for reading in readings)), None) or _other(stop)
    diagnostics.error(mistake.code, mistake.message, mistake.span or stop.span(), mistake.hint)


def instead_of(verb: str) -> str | None:
    """What to write for a step that people expect and that the language does not have."""
    if verb.lower() in ("break", "continue", "return", "stop"):
        return "steps are never left early: put the rest under an `if`, or use a `while`"
    return f"write `{_OTHER_VERBS[verb.lower()]}`" if verb.lower() in _OTHER_VERBS else None


def _idiom(stop: Stop) -> _Mistake | None:
    """`play again`, whose first word alone would suggest the wrong step."""
    words = [word.text for word in stop.words]
    if stop.start != "step" or not (hint := step_for(words)):
        return None
    whole = stop.offsets.span(stop.words[0].start, stop.words[-1].end)
    code = "bad-step" if words[0] in VERBS else "unknown-step"
    return _Mistake(code, f"`{shortened(whole.text)}` is not a step", hint, whole)


def _verb(stop: Stop) -> _Mistake | None:
    if stop.start != "step" or stop.index > 0 or not stop.words or stop.text() in _CURLY_QUOTES:
        return None
    word, following = stop.text(), stop.text(1)
    signs = {other.text for other in stop.words}
    if signs & {"+=", "-=", "++"}:
        hint = f"write `{VERBS['add']}`"
    elif "=" in signs and following in ("=", ".", "["):
        hint = f"write `{VERBS['set']}`, or `{VERBS['let']}` for a new name"
    elif word.lower() in _MAPPINGS and stop.span().source.name.lower().endswith(_CARD_LISTS):
        hint = (
            "a cell holds only one-line steps: put this in a procedure, and write `run NAME(card)`"
        )
    elif other := instead_of(word):
        # A lone word may as well be the name of a procedure.
        hint = other + (f", or `run {word}` for a procedure" if following in ("", "(") else "")
    elif following != "(" and (verb := nearest(word, VERBS if following else _BUT_TURN)):
        hint = f"did you mean `{VERBS[verb] if VERBS[verb].islower() else verb}`?"
    elif following in ("", "(") and stop.kind() == "NAME":
        hint = f"to run a procedure, write `run {shortened(word)}{'(...)' if following else ''}`"
    else:
        hint = "a step starts with " + ", ".join(f"`{verb}`" for verb in VERBS)
    return _Mistake("unknown-step", f"no step starts with `{shortened(word)}`", hint)


def _quote(stop: Stop) -> _Mistake | None:
    if stop.text() and stop.text() in _CURLY_QUOTES:
        message = f"`{stop.text()}` is a curly quote, as word processors make them"
        return _Mistake("curly-quote", message, "use straight quotes: \" or '")
    if stop.text() in ("'", '"'):
        hint = f"end the label with {stop.text()}"
        return _Mistake("unclosed-quote", "this quote is never closed", hint)
    return None


def _facing(stop: Stop) -> _Mistake | None:
    """`turn card over`, `deal 1 face down from stock to pile` and the like."""
    words = [word.text for word in stop.words]
    if stop.start != "step":
        if stop.text() == "is" and stop.text(1) in ("face", "face_up", "face_down"):
            hint = "write `card.face_up` or `card.face_down`"
            return _Mistake("wrong-operator", "`is` is not an operator here", hint)
        return None
    if words[:1] == ["turn"]:
        if "face" not in stop.expected and "down" not in stop.expected and len(words) > 1:
            return None
        hint = "write `turn CARDS face up` or `turn CARDS face down`"
        return _Mistake("bad-step", "this does not say which cards to turn, and which way", hint)
    ways = ("face", "face_up", "face_down", "faceup", "facedown")
    if words[:1] in (["move"], ["deal"], ["fill"]) and {stop.text(), stop.text(-1)} & {*ways}:
        hint = f"write `{VERBS[words[0]]} face down`, or `face up`"
        return _Mistake("bad-step", "`face up` or `face down` comes last, as two words", hint)
    return None


def _two_steps(stop: Stop) -> _Mistake | None:
    """`move card to pile and keep turn`, of which the parser may have taken `and keep`."""
    if stop.start != "step":
        return None
    for shift in (0, -1, -2):
        if stop.text(shift) in _JOINERS and stop.text(shift + 1) in VERBS:
            message = f"`{stop.text(shift + 1)}` starts a second step"
            hint = "write one step a line, each after a dash"
            return _Mistake("bad-step", message, hint, stop.span(stop.index + shift + 1))
    return None


def _pause_as_value(stop: Stop) -> _Mistake | None:
    """`when: ask me to knock`, of which the parser has taken `ask` for a name."""
    verb, is_own_step = stop.text(-1), stop.start == "step" and stop.index <= 2
    if verb not in PAUSING_VERBS or stop.kind() != "NAME" or "and" not in stop.expected:
        return None
    rest = [word.text for word in stop.words[stop.index :]]
    if is_own_step or stop.text(-2) == "." or not ("to" in rest[1:] or rest[0] in VERBS):
        return None
    message = f"`{verb}` is a step, and has no value"
    hint = f"{WHERE_TO_PAUSE}. Let the answer set a var, and read that here"
    return _Mistake("misplaced", message, hint, stop.span(stop.index - 1))


def _question(stop: Stop) -> _Mistake | None:
    """Mistakes in `ask`, `invite` and `later`."""
    taken, word = [each.text for each in stop.words[: stop.index]], stop.text()
    if stop.start == "step" and set(taken) == {"later"}:
        hint = "write `later ask ...`, `later invite ...` or `later run PROCEDURE`"
        return _Mistake("bad-step", "a step must follow `later`", hint)
    verb = next((text for text in taken if text != "later"), "")
    is_sentence = stop.start == "step" and verb in ("ask", "invite")
    if not (is_sentence or stop.start == "question"):
        return None
    form = VERBS[verb] if is_sentence else "PLAYERS to ANSWER"
    if "together" in (word, stop.text(-1)) and word != "to" and verb != "invite":
        hint = f"write `{form.replace(' to ', ' together to ')}`"
        return _Mistake("bad-step", "`together` stands between the players and `to`", hint)
    if taken[-2:] in ([verb, "to"], ["to"]):
        hint = f"the step is `{form}`, with PLAYERS such as `me`, `next` or `others`"
        return _Mistake(
            "bad-step", "this does not say whom to ask", hint, stop.span(stop.index - 1)
        )
    if "to" not in taken:
        if "to" in stop.expected and (word == "for" or stop.kind() == "NAME"):
            message = f"expected `to`, but found `{shortened(word)}`"
            return _Mistake("bad-step", message, f"the step is `{form}`")
        return None
    if "$END" not in stop.expected:
        return None
    if word in ("and", ","):
        hint = "write `or` for a choice of answers, or a second step to ask for both"
    elif word == "else":
        hint = f"write `{verb if is_sentence else 'ask'}: PLAYERS to ANSWER`, with `else:` below it"
    elif word == "if":
        hint = "put the condition in the answer's `when`, or the step under an `if:`"
    else:
        hint = "an answer is one name; declare it, with its steps, under the top-level `answers`"
    message = f"`{shortened(word)}` cannot follow `{shortened(stop.text(-1))}`"
    return _Mistake("bad-step", message, hint)


def _set(stop: Stop) -> _Mistake | None:
    """`cards: some 2..3 from me.hand`."""
    if stop.start == "step" or stop.index != 1 or stop.text(-1) != "some":
        return None
    if not {"from", "of"} & {word.text for word in stop.words}:
        return None
    hint = "write `{some: 2..3, from: me.hand}`"
    return _Mistake("bad-expression", "`some` is a key of the parameter", hint, stop.span(0))


def _prose(stop: Stop) -> _Mistake | None:
    """Recognises English prose where an expression belongs, as in `advice: Save your aces.`"""
    words = [word.text for word in stop.words[:3]]
    is_prose = len(words) == 3 and all(word.isalpha() for word in words) and words[0].istitle()
    if not is_prose or stop.start == "step" or stop.index != 1 or words[1] in _SPELLINGS:
        return None
    if len(words[0]) == 1 or words[0] in _SPELLINGS:
        return None
    hint = "text for players goes under `about`; `advice`, for one, is a number for bots"
    whole = stop.offsets.span(stop.words[0].start, stop.words[-1].end)
    return _Mistake("bad-expression", "this is prose, but an expression is needed", hint, whole)


def _emptiness(stop: Stop) -> _Mistake | None:
    negated = stop.text(1) == "not"
    if stop.text() != "is" or stop.text(1 + negated) != "empty":
        return None
    start = stop.index - 1
    while start > 1 and stop.words[start - 1].text == ".":
        start -= 2
    path = stop.words[max(start, 0) : stop.index]
    is_plain = path and all(word.kind == "NAME" for word in path[::2])
    zone = shortened("".join(word.text for word in path)) if is_plain else "ZONE"
    hint = f"write `{'not ' * (not negated)}{zone}`: cards count as true if there are any"
    return _Mistake("wrong-operator", f"there is no `is {'not ' * negated}empty`", hint)


def _habit(stop: Stop) -> _Mistake | None:
    """Recognises the syntax of another programming language."""
    word, previous = stop.text(), stop.text(-1)
    if stop.start == "signature" or ("to" in stop.expected and word in ("=", "->", "=>")):
        return None
    if previous in ("NOT", "Not") and word:
        message = f"`{previous}` is written in lower case"
        return _Mistake("wrong-operator", message, "write `not`", stop.span(stop.index - 1))
    if word in _SPELLINGS:
        meant = "!=" if (word, stop.text(1)) == ("is", "not") else _SPELLINGS[word]
        hint = f"write `{meant}`" + (", which rounds down" if meant == "//" else "")
        return _Mistake("wrong-operator", f"`{word}` is not an operator here", hint)
    if word in ("?", "elif", "then") or (word, stop.index) == ("if", 0):
        hint = "write `a if condition else b`" + (" and chain them" if word == "elif" else "")
        return _Mistake("wrong-operator", f"an expression cannot choose with `{word}`", hint)
    if word == "#":
        hint = "to count cards write `size(zone)`; a comment must stand outside the value"
        return _Mistake("wrong-operator", "`#` means nothing in an expression", hint)
    if word in ("**", "^"):
        return _Mistake("wrong-operator", f"there is no `{word}`", "multiply with `*`")
    if stop.kind() == "COMPARE" and "NUMBER" in stop.expected:
        hint = "say what is compared, as in `rank > 3 and rank < 7`"
        return _Mistake("missing-left-side", f"`{word}` has nothing on its left", hint)
    if stop.kind() == "COMPARE" and "and" in stop.expected:
        hint = "write `a < b and b < c`"
        return _Mistake("chained-comparison", "comparisons do not chain", hint)
    if stop.kind() == "NUMBER" and previous == ".":
        if stop.kind(-2) == "NUMBER":
            hint = "use whole numbers; a range is written `1..5`"
            return _Mistake("bad-expression", "there are no fractions", hint)
        return _Mistake("bad-expression", "a number cannot follow `.`", f"write `[{word}]`")
    if word == "(" and stop.text(-2) == ".":
        hint = f"write `{shortened(previous)}(x)` for a function, or `x.{shortened(previous)}`"
        return _Mistake("bad-expression", "a call cannot follow `.`", hint)
    if word == ":" and "]" in stop.expected:
        hint = "use `take`, `drop`, `take_last` or `drop_last`"
        return _Mistake("bad-expression", "there are no slices", hint)
    if word == "for" and stop.start != "loop" and "and" in stop.expected:
        hint = "write `[x for x in xs]`, or make it a function's only argument"
        return _Mistake("bad-expression", "a generator needs brackets of its own", hint)
    if word in ("{", "}") and stop.start != "template":
        hint = "a list is written `[a, b]`"
        return _Mistake("bad-expression", "braces belong only in `say` text", hint)
    return None


def _bracket(stop: Stop) -> _Mistake | None:
    opened: list[int] = []
    for index, word in enumerate(stop.words[: stop.index]):
        if word.kind != "TEXT" and word.text in _CLOSERS:
            opened.append(index)
        elif word.kind != "TEXT" and word.text in _CLOSERS.values():
            opened.pop()
    found = stop.text()
    if found in _CLOSERS.values() and not opened:
        hint = "write `}}` for a plain brace" if found == "}" else "delete it, or open it earlier"
        return _Mistake("unclosed-bracket", f"this `{found}` closes nothing", hint)
    if not opened:
        return None
    opener = stop.words[opened[-1]].text
    closer = _CLOSERS[opener]
    is_past_it = found in ("", "to", "from", "under", *_CLOSERS.values()) and found != closer
    is_open_hole = opener == "{" and all(w.text != "}" for w in stop.words[stop.index :])
    if is_open_hole or (is_past_it and closer in stop.expected):
        hint = f"add `{closer}`" + (", or write `{{` for a plain brace" if opener == "{" else "")
        message = f"this `{opener}` is never closed"
        return _Mistake("unclosed-bracket", message, hint, stop.span(opened[-1]))
    return None


def _other(stop: Stop) -> _Mistake:
    word, previous = shortened(stop.text()), shortened(stop.text(-1))
    if not stop.words:
        return _Mistake("missing-value", "this value is empty", None)
    if (word in RESERVED or stop.kind() == "CONSTANT") and stop.expected <= {"NAME", ")"}:
        fix = "`for:` is followed by `NAME in LIST`" if word == "for" else "choose another name"
        return _Mistake("reserved-word", f"`{word}` is a reserved word, not a name", fix)
    wanted = [f"`{text}`" for text in _WORTH_NAMING if text in stop.expected]
    if "NUMBER" in stop.expected:
        wanted = ["a value"]
    elif "NAME" in stop.expected:
        wanted = ["a name"]
    elif not wanted and "$END" not in stop.expected:
        wanted = [f"`{text}`" for text in sorted(stop.expected) if text.islower()]
    if wanted and word:
        message = f"expected {' or '.join(wanted)}, but found `{word}`"
    elif wanted:
        message = f"{' or '.join(wanted)} must follow `{previous}`"
    else:
        message = f"`{word}` cannot follow `{previous}`"

    if stop.start == "signature":
        return _Mistake("bad-name", message, "write `name` or `name(a, b)`")
    if stop.start == "loop" and stop.index < 2:
        return _Mistake("bad-step", message, "write `for: NAME in LIST`")
    keywords = [text for text in stop.expected if text.islower()]
    hint = None
    if stop.kind() == "NAME" and (keyword := nearest(word, sorted(keywords))):
        hint = f"did you mean `{keyword}`?"
    if stop.start == "step":
        verb = next(each.text for each in stop.words if each.text != "later")
        return _Mistake("bad-step", message, f"the step is `{VERBS[verb]}`")
    if word == ",":
        hint = "a list is written `[a, b]`"
    elif word == "not" and "NUMBER" in stop.expected:
        hint = "put `not` and its condition in brackets"
    elif hint is None and stop.kind() in ("NAME", "NUMBER") and "and" in stop.expected:
        hint = "is an operator missing? A label with spaces needs quotes"
    return _Mistake("bad-expression", message, hint)
