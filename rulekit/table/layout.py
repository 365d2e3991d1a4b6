"""What a game's table looks like, from its zones and vars. It is the same for every deal."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from rulekit.game import View
from rulekit.narrate.labels import labels_seen
from rulekit.narrate.wording import is_hand
from rulekit.program import expr
from rulekit.program.board import Deck, VarCell, Zone, ZoneFamily
from rulekit.program.machine import Program
from rulekit.program.steps import Audience
from rulekit.program.traverse import descendants
from rulekit.program.types import NONE, Kind
from rulekit.table.zone_effects import ZoneEffects

Json = dict[str, Any]
_HUES = (355, 215, 140, 280, 30, 180)


def describe_board(program: Program, seat: int) -> Json:
    """The deck, zones, vars and phases, as the page needs them to draw for `seat`."""
    layout_of = layouts(program)
    fans = [
        z.family
        for z in program.zones
        if layout_of[z.name] == "fan" and owner_seat(program, z) == seat
    ]
    hand = min(fans, key=lambda family: family.name != "hand", default=None)
    return {
        "name": program.name,
        "about": program.about,
        "teams": program.teams,
        "scored": not isinstance(program.ending.score.value, expr.Const),
        "best": program.ending.winner if isinstance(program.ending.winner, str) else None,
        "score_name": program.display.score_name,
        "labelled": bool(program.display.labels),
        "by_suit": _suits_matter(program),
        "deck": _deck(program.deck),
        "zones": [
            {
                **_instance(program, zone),
                "layout": layout_of[zone.name],
                "lies_on": zone.family.lies_on,
                "shows": program.display.shows.get(zone.family.name),
                "columns": zone.family.columns,
                "sorted": zone.family.sorted,
                "hand": zone.family is hand,
                "held": is_hand(zone),
                "open": bool(zone.viewers >> seat & 1),
                "top_open": bool(zone.top_viewers >> seat & 1),
            }
            for zone in program.zones
        ],
        "vars": [
            {
                **_instance(program, cell),
                "kind": cell.family.type.kind.value,
                "counter": cell.family.type.kind is Kind.INT and cell.family.start == 0,
            }
            for cell in program.cells
            if not cell.family.aside and not _is_score(program, cell)
        ],
        **({"card_vars": _card_vars(program)} if program.card_vars else {}),
        "phases": [
            {"name": phase.name, "about": phase.about} for phase in program.phases if phase.actions
        ],
    }


def describe_labels(view: View, names: Sequence[str]) -> list[Json]:
    """The file's labels as the view's seat sees them, each with its zone, seat or team."""
    described = []
    for shown in labels_seen(view, names, first=1):
        at = shown.label.at
        key = "zone" if isinstance(at, ZoneFamily) else "seat" if at == "player" else at
        place: Json = {key: shown.place} if key else {}
        pieces = [piece.to_json() for piece in shown.pieces]
        described.append({"about": shown.label.about, "pieces": pieces, **place})
    return described


def _card_vars(program: Program) -> list[Json]:
    """Each column that is drawn. Its family has a colour of its own."""
    shown = [family for family in program.card_vars.families if not family.aside]
    return [
        {
            "name": column.name,
            "family": family.name,
            "about": family.about,
            "kind": family.type.kind.value,
            "hue": _HUES[shown.index(family) % len(_HUES)],
            "marks": [
                {"kind": dimension.kind.value, "text": text}
                for dimension, text in zip(
                    family.dimensions[1:], column.name.split(".")[1:], strict=True
                )
            ],
        }
        for column in program.card_vars.columns
        if not (family := column.family).aside
    ]


def _deck(deck: Deck) -> Json:
    return {
        "suits": [suit.name for suit in deck.suits],
        "faces": [
            {
                "text": face.text,
                "rank": deck.ranks[face.rank],
                "suit": None if face.suit == NONE else deck.suits[face.suit].name,
            }
            for face in deck.faces
        ],
        "printings": [
            {"rank": rank, "title": p.title, "text": p.text, "attributes": [*p.attributes.items()]}
            for rank, p in deck.printings.items()
        ],
    }


@lru_cache(maxsize=64)
def layouts(program: Program) -> Mapping[str, str]:
    """How each zone is laid out."""
    by_position = _chosen_by_position(program)
    return {zone.name: _layout(zone, by_position, program.display.shows) for zone in program.zones}


def owner_seat(program: Program, zone: Zone) -> int | None:
    seat: int | None = _instance(program, zone).get("seat")
    return seat


def _instance(program: Program, item: Zone | VarCell) -> Json:
    """Whose a zone or var is, and what tells it from the others of its family."""
    owner: Json = {}
    marks = []
    for dimension, value in zip(item.family.dimensions, item.subscripts, strict=True):
        kind = dimension.kind
        if kind in (Kind.PLAYER, Kind.TEAM) and not owner:
            alone = kind is Kind.PLAYER or program.teams == program.players
            owner = {"seat" if alone else "team": value}
        elif kind is Kind.SUIT:
            marks.append({"kind": "suit", "text": program.deck.suits[value].name})
        elif kind is Kind.RANK:
            marks.append({"kind": "rank", "text": program.deck.ranks[value]})
        else:
            marks.append({"kind": kind.value, "text": str(value)})
    family = item.family
    return {
        "name": item.name,
        "family": family.name,
        "about": family.about,
        "marks": marks,
        **owner,
    }


def _layout(zone: Zone, by_position: set[str], shows: Mapping[str, int]) -> str:
    """The hint, or else a guess. A `pile` is a stack whose last few cards peep out."""
    family = zone.family
    if family.name in shows and family.layout in (None, "stack"):
        return "pile" if shows[family.name] > 1 else "stack"
    if family.layout:
        return family.layout
    if is_hand(zone):
        return "fan"
    if zone.name in by_position or (family.sorted and family.seen_by is Audience.ALL):
        return "row"
    return "pile" if family.seen_by is Audience.ALL and not family.dimensions else "stack"


def _chosen_by_position(program: Program) -> set[str]:
    zones = set[str]()
    for action in (each.written or each for each in program.actions):
        for parameter in (p for p in action.parameters if p.mode == "position" and action.id_count):
            for seat in range(program.players):
                zones |= ZoneEffects(program, action, seat).offered_from(parameter, action.first_id)
    return zones


def _suits_matter(program: Program) -> bool:
    """Whether legality reads suits more than ranks, so that a hand is best held by suit."""
    checks = [check.condition for action in program.written.actions for check in action.require]
    kinds = [node.type.kind for node in descendants(*checks) if isinstance(node, expr.Lookup)]
    return kinds.count(Kind.SUIT) > kinds.count(Kind.RANK)


def _is_score(program: Program, cell: VarCell) -> bool:
    """Whether the score is just this var, which then need not be shown twice."""
    score = program.ending.score.value
    if not (isinstance(score, expr.Cell) and program.ending.public_score):
        return False
    index = score.index.type
    return getattr(index, "low", -1) - cell.family.first in range(cell.family.count)
