"""From a bundle to the model: the schema check, the merge, and the parsing of every sentence."""

from rulekit import limits, resources
from rulekit.diagnostics import Diagnostics, Span
from rulekit.syntax import card_list, model
from rulekit.syntax.bundle import Bundle, File
from rulekit.syntax.error_limit import Abandoned
from rulekit.syntax.expr.sentences import Sentences
from rulekit.syntax.gc_pause import collector_paused
from rulekit.syntax.imports.merge import merge
from rulekit.syntax.model import read_cards, read_examples, read_play, read_rulebook, read_setup
from rulekit.syntax.model.fields import Fields, ReadContext
from rulekit.syntax.model.names import declared_words
from rulekit.syntax.schema.desugar import is_removal
from rulekit.syntax.schema.shapes import missing_sections, rule_file_shape
from rulekit.syntax.schema.size_limits import refuse_oversize
from rulekit.syntax.schema.validate import conform
from rulekit.syntax.yaml.composer import report_node_limit
from rulekit.syntax.yaml.tree import Broken, MappingNode, Node, Pair, ScalarNode


@collector_paused()
def parse(bundle: Bundle, diagnostics: Diagnostics) -> model.RuleFile | None:
    """Reports every mistake of form, and gives None only if nothing more can be checked.

    It reads no file but the grammar, and takes time linear in the size of the bundle.
    """
    try:
        return _rule_file(merged_tree(bundle, diagnostics), bundle, diagnostics)
    except Abandoned:
        return None


def parse_tree(
    root: MappingNode, bundle: Bundle, diagnostics: Diagnostics
) -> model.RuleFile | None:
    """As `parse`, for a tree that is merged already."""
    try:
        return _rule_file(root, bundle, diagnostics)
    except Abandoned:
        return None


def merged_tree(bundle: Bundle, diagnostics: Diagnostics) -> MappingNode:
    """Raises Abandoned if some file cannot be read as a rule file."""
    roots: list[MappingNode] = []
    nodes = 0
    for file in bundle.files:
        for diagnostic in file.document.diagnostics:
            diagnostics.add(diagnostic)
        if file.document.root is None:
            raise Abandoned
        refuse_oversize(file.document.root, diagnostics)
        roots.append(file.document.root)
        nodes += file.document.nodes
        if nodes > limits.YAML_NODES:
            report_node_limit(Span(file.source, 0, 0), diagnostics)
            raise Abandoned
    roots = _with_card_lists(roots, bundle, diagnostics)
    checked = [conform(ScalarNode(r.span, ""), r, rule_file_shape(), diagnostics) for r in roots]
    return merge([r for r in checked if isinstance(r, MappingNode)], bundle.lineages(), diagnostics)


def sound_tree(bundle: Bundle) -> MappingNode:
    """As `merged_tree`, but quicker, for files that are known to fit the schema."""
    roots, unheard = [f.document.root for f in bundle.files if f.document.root], Diagnostics()
    return merge(_with_card_lists(roots, bundle, unheard), bundle.lineages(), unheard)


def _with_card_lists(
    roots: list[MappingNode], bundle: Bundle, diagnostics: Diagnostics
) -> list[MappingNode]:
    """Each file's tree, with the cards of its list in place of the list's name."""
    attributes, pairs = _attributes(roots), zip(roots, bundle.files, strict=True)
    return [_with_card_list(root, file, attributes, diagnostics) for root, file in pairs]


def _attributes(roots: list[MappingNode]) -> dict[str, bool]:
    """Each attribute that a file declares and none removes, and whether it holds steps."""
    found: dict[str, bool] = {}
    for section in (root.get("attributes") for root in roots):
        for name, (_, value) in section.pairs.items() if isinstance(section, MappingNode) else ():
            has_type = isinstance(value, MappingNode) and "type" in value.pairs
            found[name] = found.get(name, False) or has_type
            if is_removal(value):
                del found[name]
    return found


def _with_card_list(
    root: MappingNode, file: File, attributes: dict[str, bool], diagnostics: Diagnostics
) -> MappingNode:
    if (named := card_list.file_named(root)) is None:
        return root
    cards: Node = Broken(named.span)
    if file.card_list:
        cards = card_list.read(file.card_list.source, attributes, diagnostics)
    else:
        diagnostics.error("file-not-found", "this list was not stored with the rules", named.span)
    pair = Pair(root.pairs["cards"].key, cards)
    return MappingNode(root.span, root.pairs | {"cards": pair}, root.damaged)


def _rule_file(
    root: MappingNode, bundle: Bundle, diagnostics: Diagnostics
) -> model.RuleFile | None:
    last = bundle.files[-1]
    assert last.document.root is not None
    start = next((pair.key.span for pair in last.document.root.pairs.values()), root.span)
    context = ReadContext(diagnostics, Sentences(diagnostics), *declared_words(root))
    top = Fields(context, "", ScalarNode(start, ""), root)
    cards = Fields(context, "ranks", top.key, root)
    missing = _missing_sections(root, start, last.stem, diagnostics)
    context.damaged.update(missing)

    players = read_setup.players(top.child("players")) if "players" in top else None
    attributes = tuple(read_cards.attributes(top.child("attributes")))
    rules = model.RuleFile(
        span=start,
        sources=tuple(file.source for file in bundle.files),
        name=" ".join((top.text("name") or last.stem).split()),
        about=top.about,
        players=players or model.Players(start, 1, 1, 1),
        teams=top.expression("teams"),
        options=tuple(read_setup.options(top.child("options"))),
        require=read_play.conditions(top.child("require")),
        ranks=read_setup.ranks(cards),
        suits=tuple(read_setup.suits(Fields(context, "suits", top.key, root))),
        deck=tuple(read_setup.deck(top.child("deck"))),
        attributes=attributes,
        cards=tuple(read_cards.cards(top.child("cards"), attributes)),
        zones=tuple(read_setup.zones(top.child("zones"))),
        deal=read_setup.deal(top.child("deal")) if "deal" in top else None,
        vars=tuple(read_setup.variables(top.child("vars"))),
        define=tuple(read_play.definitions(top.child("define"))),
        rules=tuple(read_play.rules(top.child("rules"))),
        procedures=tuple(read_play.procedures(top.child("procedures"))),
        answers=tuple(read_play.answers(top.child("answers"))),
        effects=tuple(read_play.effects(top.child("effects"))),
        phases=tuple(read_play.phases(top.child("phases"))),
        ending=read_play.ending(top.child("ending")) if "ending" in top else None,
        rulebook=tuple(read_rulebook.sections(top.child("rulebook"))),
        invariants=read_play.conditions(top.child("invariants")),
        examples=tuple(read_examples.examples(top.child("examples"))),
        labels=tuple(read_play.labels(top.child("labels"))),
        measures=tuple(read_play.measures(top.child("measures"))),
        damaged=frozenset(context.damaged),
    )
    # Nearly everything depends on the number of players, so a guess would bring false errors.
    return rules if players else None


def _missing_sections(
    root: MappingNode, start: Span, stem: str, diagnostics: Diagnostics
) -> list[str]:
    missing = missing_sections(root.pairs)
    if missing and not root.damaged:
        *others, last = (f"`{section}`" for section in missing)
        names = f"{', '.join(others)} and {last}" if others else last
        hint = "add it" if not others else "a variant names its game with `extends`"
        if stem in resources.bundled_parts():
            hint = f"`{stem}` is a shared part: check a game that extends it"
        diagnostics.error("missing-section", f"a game needs {names}", start, hint)
    return missing
