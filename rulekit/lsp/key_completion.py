"""Completion outside sentences: keys, fixed values, and names of entries and files."""

from dataclasses import replace

from rulekit import limits, resources
from rulekit.lsp.cursor import Cursor, field_of, shape_at
from rulekit.lsp.offers import Offer, entries
from rulekit.lsp.outline import ITEM, Route
from rulekit.lsp.workspace import TextFile, Workspace, is_rule_file, neighbours
from rulekit.syntax.schema.shapes import child_shape, has_named_entries

_TRUTH = ("true", "false")
_PER = ("player", "team", "suit", "rank")
MOVE_LISTS = ("play", "moves_are", "then_moves_are")
_DECLINE = Offer("decline", "keyword", "decline", manual="Passes up an invitation.")
# Words that the schema gives only in its descriptions, by the mapping's title and the key.
_WORDS = {
    ("a rule file", "rulekit"): (str(limits.FORMAT_VERSION),),
    ("a zone", "per"): _PER,
    ("a var", "per"): (*_PER, "card"),
    ("a var", "type"): ("int", "bool", "card", *_PER),
    ("an ending", "winner"): ("highest", "lowest"),
    ("a group of cards", "suits"): ("none",),
}
# The collection whose entries a value names.
_NAMING = {
    ("a zone", "lies_on"): "zones",
    ("a label", "zone"): "zones",
    ("a deal", "from"): "zones",
    ("an effect", "arrives_in"): "zones",
    ("an exit", "goto"): "phases",
}
# The collection whose entries the keys of a mapping name.
KEYED_BY = {"counts by zone": "zones", "option values by name": "options"}


def manual_of(route: Route) -> str | None:
    """The schema's description of a key."""
    if route == ("rulekit",):
        return f"The format version: {limits.FORMAT_VERSION}."
    description: str | None = shape_at(route).get("description")
    return description


def key_offers(cursor: Cursor, lineage: list[TextFile]) -> list[Offer]:
    """The keys that the mapping lacks, and the inherited entries that it could change."""
    slot = cursor.slot
    route = slot.route[:-1] if slot.is_key else slot.route
    shape = shape_at(route)
    offers = [
        Offer(key, "key", key, manual=manual_of((*route, key)))
        for key in shape.get("properties", ())
    ]
    if section := KEYED_BY.get(shape.get("title", "")):
        offers += entries(lineage, (section,))
    elif has_named_entries(shape):
        offers += entries(lineage[1:], route)
    # The items of a list share a route, so which keys this one has is not known.
    siblings = [] if ITEM in route else cursor.file.outline.children(route)
    present = {key.route[-1] for key in siblings if key.start != slot.start}
    offers = [offer for offer in offers if offer.name not in present]
    if slot.is_key:
        return offers
    return [replace(offer, insert=_opened(offer.name, route)) for offer in offers]


def _opened(key: str, route: Route) -> str:
    if (*route, key) == ("rulekit",):
        return f"rulekit: {limits.FORMAT_VERSION}"
    is_collection = has_named_entries(child_shape(shape_at(route), key)) and key != "suits"
    return f"{key}:" if is_collection else f"{key}: "


def value_offers(cursor: Cursor, lineage: list[TextFile], workspace: Workspace) -> list[Offer]:
    route = cursor.slot.route
    route = route[:-1] if route[-1:] == (ITEM,) else route
    # In `2: bid 5`, YAML takes the seat for a key.
    route = route[:3] if route[:1] == ("examples",) and route[3:4] == (ITEM,) else route
    shape, field = shape_at(route), field_of(route)
    words = [*_WORDS.get(field, ()), *shape.get("enum", ())]
    words += _TRUTH if shape.get("title") == "`true` or `false`" else ()
    words += ["all"] if "a number of cards" in (shape.get("title"), field[0]) else []
    offers = [Offer(w, "value", w, manual=manual_of(route)) for w in words if w != "remove"]
    if field == ("a rule file", "extends"):
        return _files(cursor.file, workspace)
    if field in _NAMING:
        offers += entries(lineage, (_NAMING[field],))
    elif field == ("an effect", "after"):
        offers += entries(lineage, ("procedures",)) + move_offers(lineage, qualified=True)
    elif field[0] == "an example" and field[1] in MOVE_LISTS:
        offers += move_offers(lineage, qualified=False)
    elif field[1] == "before" and shape.get("title") == "a name":
        offers += [other for other in entries(lineage, route[:-2]) if other.name != route[-2]]
    elif field[0] == "a group of cards" and field[1] in ("ranks", "suits"):
        offers += _listed(lineage, route[-1:])
    elif "an option" in (field[0], shape.get("title")) or field[0] == "option values by name":
        offers += _settings(lineage, route)
    return offers


def file_offer(name: str, file: TextFile) -> Offer:
    title, about = (file.outline.value((key,)) for key in ("name", "about"))
    return Offer(name, "file", title or file.path.name, about, declared=file.place(0, 0))


def _files(file: TextFile, workspace: Workspace) -> list[Offer]:
    near = [*neighbours(file.path.parent), *workspace.buffers]
    paths = {path.name: path for path in near if path.parent == file.path.parent}
    paths |= resources.bundled_games() | resources.bundled_variants() | resources.bundled_parts()
    found = {name: workspace.read(path) for name, path in paths.items() if path != file.path}
    return [file_offer(name, f) for name, f in found.items() if is_rule_file(f.source.text)]


def move_offers(lineage: list[TextFile], qualified: bool) -> list[Offer]:
    found = [
        (phase.name, action)
        for phase in entries(lineage, ("phases",))
        for action in entries(lineage, ("phases", phase.name, "actions"))
    ]
    answers = entries(lineage, ("answers",))
    found += [("answers", answer) for answer in answers]
    longer = [replace(action, name=f"{phase}.{action.name}") for phase, action in found]
    return [action for _, action in found] + (longer if qualified else [_DECLINE] * bool(answers))


def _listed(lineage: list[TextFile], route: Route) -> list[Offer]:
    for file in lineage:
        if slots := file.outline.values(route) or file.outline.values((*route, ITEM, "name")):
            names = [(file.outline.read(slot), file.place_of(slot)) for slot in slots]
            return [Offer(name, "label", name, declared=place) for name, place in names]
    return []


def _settings(lineage: list[TextFile], route: Route) -> list[Offer]:
    """The values of an option: as its default, or in an example."""
    is_default = route[0] == "options"
    if is_default and route[2:] not in ((), ("default",)):
        return []
    option = ("options", route[1] if is_default else route[-1])
    if any((*option, "max") in file.outline.keys for file in lineage):
        return []
    return _listed(lineage, (*option, "choices")) or [Offer(w, "value", w) for w in _TRUTH]
