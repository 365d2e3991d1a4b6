"""A completion candidate, with what hover and go-to-definition need to know of it."""

from dataclasses import dataclass

from rulekit.check.context import Mention
from rulekit.lsp.cursor import shape_at
from rulekit.lsp.outline import Route
from rulekit.lsp.workspace import FileRange, TextFile


@dataclass(frozen=True, slots=True)
class Offer:
    """`about` is an author's plain text, and `manual` is rulekit's own Markdown."""

    name: str
    sort: str
    summary: str = ""
    about: str | None = None
    manual: str | None = None
    declared: FileRange | None = None
    insert: str | None = None


def mentioned(name: str, sort: str, mention: Mention, declared: FileRange | None) -> Offer:
    about, manual = (mention.about, None) if mention.declared else (None, mention.about)
    return Offer(name, sort, mention.summary, about, manual, declared)


def entry(lineage: list[TextFile], route: Route, sort: str) -> Offer | None:
    """The entry at a route as the nearest file has it, unless that file removes it."""
    files = [file for file in lineage if route in file.outline.keys]
    if not files or files[0].outline.value(route) == "remove":
        return None
    keys = [file.outline.read(file.outline.keys[route]) for file in files]
    signature = next((key for key in keys if "(" in key), keys[0])
    about = next(filter(None, (file.outline.value((*route, "about")) for file in files)), None)
    declared = files[0].place_of(files[0].outline.keys[route])
    return Offer(route[-1], sort, f"{sort} {signature}", about, declared=declared)


def entries(lineage: list[TextFile], route: Route) -> list[Offer]:
    """The named entries of a collection, inherited ones first."""
    routes = [key.route for file in reversed(lineage) for key in file.outline.children(route)]
    fixed = (*shape_at(route).get("properties", ()), "<<")
    found = (entry(lineage, r, sort_of(r)) for r in dict.fromkeys(routes) if r[-1] not in fixed)
    return [offer for offer in found if offer]


def sort_of(route: Route) -> str:
    """What an entry is called: "zone", "action", "row"."""
    by_collection = {
        "define": "definition",
        "rules": "rule",
        "procedures": "procedure",
        "answers": "answer",
    }
    if len(route) == 2 and route[0] in by_collection:
        return by_collection[route[0]]
    if route[-2:-1] == ("choose",):
        return "parameter"
    return str(shape_at(route).get("title", "an entry")).partition(" ")[2]
