"""Asks the checker what could stand at the cursor, in a sentence that may be half typed.

The sentence is replaced by a sound one that keeps only what decides the answer: the value before
a dot or a comparison, and the `for` clauses around the cursor. So scopes and types are the
checker's own.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulekit.check.context import Candidate
from rulekit.check.expressions.completion import CURSOR
from rulekit.diagnostics import Span
from rulekit.lsp.analysis import Analysis, analyse, analyse_anyhow
from rulekit.lsp.cursor import Cursor, Sentence
from rulekit.lsp.offers import Offer, mentioned
from rulekit.lsp.workspace import FileRange, Workspace
from rulekit.syntax.expr.lexer import Lexeme, words

_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}
_FRAMES = {
    "expression": "%s",
    "step": "let _ = %s",
    "loop": "_ in %s",
    "question": "%s to _",
    "template": "{%s}",
}


@dataclass(frozen=True, slots=True)
class _Clause:
    name: Lexeme
    source: list[Lexeme]


def probe(
    cursor: Cursor,
    sentence: Sentence,
    before: list[Lexeme],
    after: list[Lexeme],
    workspace: Workspace,
) -> list[Offer]:
    """`before` and `after` are the sentence's words around the cursor's, at offsets in the file."""
    clauses = _clauses([Lexeme("FOR", "for", 0, 0)] * (sentence == "loop") + before, after)
    asked = " ".join([*(word.text for word in _lead(before, sentence)), CURSOR])
    for clause in clauses:
        asked += f" for {clause.name.text} in ({' '.join(word.text for word in clause.source)})"
    asked = f"({asked})"
    file, (start, end) = cursor.file, cursor.slot.outer
    scalar = json.dumps(_FRAMES[sentence] % asked, ensure_ascii=False) + cursor.closers
    text = file.source.text[:start] + scalar + file.source.text[end:]

    def place(analysis: Analysis, candidate: Candidate) -> FileRange | None:
        if (span := candidate.mention.declared) is None:
            return None
        names = [clause.name for clause in clauses if clause.name.text == candidate.name]
        if names and candidate.sort == "local":
            return file.place(names[-1].start, names[-1].end)
        if (found := analysis.place(span)).path != file.path:
            return found
        shift = end - start - len(scalar) if span.start >= start + len(scalar) else 0
        return file.place(span.start + shift, span.end + shift)

    for analysis in _attempts(cursor, text, asked, workspace):
        answers = {
            s: m.candidates for s, m in analysis.mentions.items() if m.candidates is not None
        }
        if answers:
            # The answer from the cursor's own place knows the names in scope there.
            own: Span = max(answers, key=lambda span: analysis.place(span).path == file.path)
            return [_offer(candidate, place(analysis, candidate)) for candidate in answers[own]]
    return []


def _attempts(cursor: Cursor, text: str, asked: str, workspace: Workspace) -> Iterator[Analysis]:
    file = cursor.file
    unsaved = workspace.unsaved() | {file.path: text}
    yield analyse((workspace.game_of(file) or file).path, unsaved)
    yield analyse_anyhow(workspace.lineage(file), unsaved, asked)


def _offer(candidate: Candidate, declared: FileRange | None) -> Offer:
    offer = mentioned(candidate.name, candidate.sort, candidate.mention, declared)
    is_plain = [word.kind for word in words(offer.name)] in (["NAME"], ["NUMBER"])
    return offer if is_plain else replace(offer, insert=f'"{offer.name}"')


def _lead(before: list[Lexeme], sentence: Sentence) -> list[Lexeme]:
    """The words up to the cursor that decide its type: `pile.top.` or `card.suit ==`."""
    if not before:
        return []
    *rest, last = before
    if sentence == "step" and before[0].text == "set" and last.text == "to":
        last = last._replace(kind="COMPARE", text="==")
    if last.text != "." and last.kind != "COMPARE":
        return []
    return [*operand, last] if (operand := _operand(rest, sentence)) else []


def _operand(before: list[Lexeme], sentence: Sentence) -> list[Lexeme]:
    """The chain of names, dots, calls and indexes that `before` ends with."""
    start = len(before)
    while start:
        end, depth = start, 0
        while start and (start == end or depth):
            start -= 1
            depth += _DEPTH.get(before[start].text, 0)
        if depth or (end - start == 1 and before[start].kind not in ("NAME", "QUOTED", "NUMBER")):
            return []
        if not start:
            break
        first, previous = before[start], before[start - 1]
        # In `move (a).`, the verb is not a function.
        is_joined = previous.end == first.start or sentence != "step"
        follows_value = previous.kind == "NAME" or previous.text in (")", "]")
        if previous.text == ".":
            start -= 1
        elif not (first.text in _DEPTH and is_joined and follows_value):
            break
    return before[start:]


def _clauses(before: list[Lexeme], after: list[Lexeme]) -> list[_Clause]:
    """The `for` clauses whose names are in scope at the cursor, outermost first."""
    cursor = Lexeme("NAME", CURSOR, 0, 0)
    everything = [*before, cursor, *after]
    opened = [-1]
    for index, word in enumerate(before):
        if _DEPTH.get(word.text) == 1:
            opened.append(index)
        elif word.text in _DEPTH and len(opened) > 1:
            opened.pop()
    found = []
    for opener in opened:
        for part in _parts(everything[opener + 1 :]):
            if part[0].text != "for":
                continue
            if cursor in part:
                break
            if len(part) > 3 and part[1].kind == "NAME" and part[2].text == "in":
                found.append(_Clause(part[1], part[3:]))
    return found


def _parts(inside: list[Lexeme]) -> list[list[Lexeme]]:
    """The words up to the closing bracket, split before each `for`, `if` and `by` of their own."""
    parts: list[list[Lexeme]] = []
    depth = 0
    for word in inside:
        depth += _DEPTH.get(word.text, 0)
        if depth < 0:
            break
        if not parts or (depth == 0 and word.text in ("for", "if", "by")):
            parts.append([])
        parts[-1].append(word)
    return parts
