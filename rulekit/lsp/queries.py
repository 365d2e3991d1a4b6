"""The two queries at a cursor: the completions there, and the meaning of the word there."""

import re
from dataclasses import replace

from rulekit.diagnostics import Span
from rulekit.lsp import key_completion
from rulekit.lsp.analysis import Analyses
from rulekit.lsp.cursor import Cursor, cursor_at, field_of, sentence_of, shape_at
from rulekit.lsp.offers import Offer, entry, mentioned, sort_of
from rulekit.lsp.outline import Slot
from rulekit.lsp.sentence_completion import sentence_offers
from rulekit.lsp.workspace import TextFile, Workspace, declares
from rulekit.syntax.schema.shapes import has_named_entries
from rulekit.syntax.yaml.tree import canonical

_MOVE = re.compile(r"(?:\d+: *)?([\w-]+)")


def offers_at(cursor: Cursor, workspace: Workspace) -> list[Offer]:
    """The likeliest first."""
    slot, lineage = cursor.slot, workspace.lineage(cursor.file)
    sentence, at_start = sentence_of(slot), not cursor.before.strip()
    if slot.is_key:
        return key_completion.key_offers(cursor, lineage) if at_start else []
    # A part may use what its game declares.
    game = workspace.lineage(workspace.game_of(cursor.file) or cursor.file)
    offers = key_completion.value_offers(cursor, game, workspace) if at_start else []
    is_per = field_of(slot.route) in (("a zone", "per"), ("a var", "per"))
    if sentence:
        found = sentence_offers(cursor, sentence, game, workspace)
        offers += [o for o in found if not is_per or o.sort in ("option", "definition")]
    if slot.loose and at_start:
        return offers + key_completion.key_offers(cursor, lineage)
    if at_start and len(slot.route) > 1 and declares(lineage[1:], slot.route):
        offers.append(Offer("remove", "keyword", "remove", manual="Deletes what is inherited."))
    return offers


def meaning_at(
    file: TextFile, offset: int, workspace: Workspace, analyses: Analyses
) -> tuple[Span, Offer] | None:
    """The word at an offset, and what it stands for."""
    slot = file.outline.at(offset)
    if slot and (move := _move(file, slot, offset, workspace)):
        return move
    if slot and (slot.is_key or slot.route[:1] == ("extends",)):
        offer = (_key if slot.is_key else _base)(file, slot, workspace)
        return (file.place_of(slot).span, offer) if offer else None
    analysis = analyses.of(workspace.game_of(file) or file)
    known = None
    if found := analysis.mention_at(file.path, offset):
        span, mention = found
        declared = analysis.place(mention.declared) if mention.declared else None
        known = span, mentioned(span.text, "", mention, declared)
        if declared or mention.about:
            return known
    # The checker recorded nothing here: the line is broken, or the word is not a name.
    if (cursor := cursor_at(file, offset)) and cursor.word:
        word, is_call = canonical(cursor.word), cursor.after.lstrip().startswith("(")
        matches = [o for o in offers_at(cursor, workspace) if o.name == word and o.summary]
        if matches:
            best = min(matches, key=lambda offer: (offer.sort == "function") != is_call)
            return Span(file.source, cursor.start, cursor.end), best
    return known


def _move(
    file: TextFile, slot: Slot, offset: int, workspace: Workspace
) -> tuple[Span, Offer] | None:
    """The action or answer of a move in an example, which may follow a seat's number."""
    keys = ("refused",) if slot.is_key else key_completion.MOVE_LISTS
    is_move = slot.route[:1] == ("examples",) and any(key in keys for key in slot.route[2:3])
    name = _MOVE.match(file.source.text, slot.start, slot.end) if is_move else None
    if name is None or not name.start(1) <= offset <= name.end(1):
        return None
    lineage = workspace.lineage(workspace.game_of(file) or file)
    offers = key_completion.move_offers(lineage, qualified=False)
    return next(((Span(file.source, *name.span(1)), o) for o in offers if o.name == name[1]), None)


def _base(file: TextFile, slot: Slot, workspace: Workspace) -> Offer | None:
    name = file.outline.read(slot)
    base = workspace.find(name, file)
    return key_completion.file_offer(name, base) if base else None


def _key(file: TextFile, slot: Slot, workspace: Workspace) -> Offer | None:
    """A key's `declared` is the entry that it names, or else the inherited key that it changes."""
    route, lineage = slot.route, workspace.lineage(file)
    around, manual = shape_at(route[:-1]), key_completion.manual_of(route)
    is_inherited = route[0] not in ("rulekit", "extends", "name", "examples")
    base = entry(lineage[1:], route, sort_of(route)) if is_inherited else None
    if route[-1] in around.get("properties", ()):
        return Offer(route[-1], "key", route[-1], None, manual, base.declared if base else None)
    if not has_named_entries(around):
        return None
    if section := key_completion.KEYED_BY.get(around.get("title", "")):
        named = (section, route[-1])
        return entry(lineage, named, sort_of(named))
    own = entry(lineage, route, sort_of(route)) or base
    return replace(own, manual=manual, declared=(base or own).declared) if own else None
