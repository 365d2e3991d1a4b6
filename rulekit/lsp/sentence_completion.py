"""Completion inside an expression, a step, a loop, a question or `say` text."""

from rulekit import limits
from rulekit.diagnostics import Source, Span
from rulekit.lsp.completion_probe import probe
from rulekit.lsp.cursor import Cursor, Sentence
from rulekit.lsp.offers import Offer, entries
from rulekit.lsp.workspace import TextFile, Workspace
from rulekit.syntax.expr import parser
from rulekit.syntax.expr.lexer import Lexeme, words
from rulekit.syntax.expr.messages import VERBS, Stop
from rulekit.syntax.yaml.offsets import Offsets
from rulekit.syntax.yaml.tree import ScalarNode

VERB_MEANINGS = {
    "move": "Moves a card, a list or a whole zone, keeping its order. "
    "With `under` for `to`, they go to the bottom.",
    "deal": "Deals one card at a time from the top, taking what there is.",
    "fill": "Deals one card at a time from the top, until the zone has N cards.",
    "turn": "Turns cards `face up` for all to see, or `face down` for nobody, until they move.",
    "shuffle": "Puts a zone's cards in a random order.",
    "show": "The cards are face up for the rest of the move. Without `to`, everyone sees them.",
    "set": "Gives a var a new value.",
    "add": "Adds a number to a var.",
    "let": "Names a value for the steps that follow.",
    "pick": "Names a random item, or `none` if there is none.",
    "reverse": "Turns the direction of play at once.",
    "skip": "Passes over the next player, or the next N.",
    "keep": "The same player moves again.",
    "give": "Decides who moves next.",
    "goto": "Enters a phase, when the move's steps are done.",
    "end": "Ends the game, when the move's steps are done.",
    "redeal": "Runs the deal again. Vars keep their values.",
    "run": "Runs a procedure, and then the effects that come `after` it.",
    "ask": "Waits for each of the players to answer in turn, and passes over those who cannot. "
    "With `together`, they choose at once and unseen.",
    "invite": "Each of the players may answer or decline. Only the first answer is played.",
    "later": "Puts off an `ask`, an `invite` or a `run` until the move's other steps are done.",
}
_NAMING_VERBS = {"goto": "phases", "run": "procedures"}
_TOGETHER = Offer(
    "together",
    "keyword",
    "ask PLAYERS together to ANSWER",
    manual="All choose from the same state, unseen. Then the answers are played in order.",
)


def sentence_offers(
    cursor: Cursor, sentence: Sentence, lineage: list[TextFile], workspace: Workspace
) -> list[Offer]:
    if cursor.slot.end - cursor.slot.start > 2 * limits.EXPRESSION_CHARACTERS:
        return []
    around = _words_around(cursor, sentence)
    if around is None:
        return []
    before, after = around
    verbs = list(VERBS)
    if sentence == "step" and before and before[0].text == "later":
        before, verbs = before[1:], ["ask", "invite", "run"]
    texts = [word.text for word in before]
    if sentence == "step" and not before:
        return [_verb(verb, has_more=bool(after)) for verb in verbs]
    if sentence == "step" and len(texts) == 1 and texts[0] in _NAMING_VERBS:
        return entries(lineage, (_NAMING_VERBS[texts[0]],))
    expected = _expected("expression" if sentence == "template" else sentence, before)
    verb = (
        cursor.slot.route[-1] if sentence == "question" else texts[0] if sentence == "step" else ""
    )
    if verb in ("ask", "invite") and expected == {"NAME"} and texts[-1] in ("to", "or"):
        return entries(lineage, ("answers",))
    keywords = sorted(word for word in expected - {"together"} if word.isalpha() and word.islower())
    keywords += ["true", "false", "none"] * ("CONSTANT" in expected)
    together = [_TOGETHER] if verb == "ask" and "together" in expected else []
    # If a name fits but no number, and no dot precedes it, the author is declaring a new name.
    wants_name = "NUMBER" in expected or texts[-1:] == ["."]
    names = probe(cursor, sentence, before, after, workspace) if wants_name else []
    return names + [Offer(word, "keyword") for word in keywords] + together


def _words_around(cursor: Cursor, sentence: Sentence) -> tuple[list[Lexeme], list[Lexeme]] | None:
    """Of `say` text, only those in the cursor's braces; None if it is in none."""
    before, after = cursor.before, cursor.after
    if sentence == "template":
        braces = [word for word in words(before, template=True) if word.text in ("{", "}")]
        if not braces or braces[-1].text == "}":
            return None
        before, after = before[braces[-1].end :], after.partition("}")[0]
    return _placed(before, cursor.start - len(before)), _placed(after, cursor.end)


def _placed(text: str, offset: int) -> list[Lexeme]:
    return [word._replace(start=word.start + offset, end=word.end + offset) for word in words(text)]


def _expected(start: str, before: list[Lexeme]) -> frozenset[str]:
    """What the grammar allows next. After an earlier mistake, any value."""
    nowhere = Offsets(ScalarNode(Span(Source("", ""), 0, 0), ""))
    stop = parser.parse(start, [*before, Lexeme("UNKNOWN", "?", 0, 0)], nowhere)
    if isinstance(stop, Stop) and stop.index == len(before):
        return stop.expected
    return frozenset(() if before[-1].text == "." else ("NUMBER", "CONSTANT"))


def _verb(verb: str, has_more: bool) -> Offer:
    form = VERBS[verb]
    opening = " ".join(form.split()[: 3 if verb == "give" else 2 if form.islower() else 1])
    return Offer(
        verb, "verb", form, manual=VERB_MEANINGS[verb], insert=None if has_more else opening
    )
