"""Every legal move can be made by pointing, and no click makes a move other than the one shown.

The page's own selection code runs in Chromium. What it shows is judged by what the real game does.
"""

import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from rulekit.bots import seat_bots
from rulekit.live import whole_move
from rulekit.resources import bundled_games
from rulekit.table import gestures as server
from rulekit.table.app import STATIC
from rulekit.table.click_targets import zone_of
from rulekit.table.layout import describe_board
from rulekit.table.sets import continuations
from tests.support.amounts import moves_of
from tests.support.browser import Visitor
from tests.support.games import bundled
from tests.support.table import serving

DRIVER = (Path(__file__).parent / "pointing.js").read_text().rstrip().removesuffix(";")
MOVES_PLAYED = 90
OF_EACH_KIND = 2


class Pointer:
    def __init__(self, page):
        self.page, self.view = page, None
        page.expose_function("continuations", lambda s: continuations(self.view, s)["gestures"])

    def faults(self, name, module="selection.js"):
        chance = random.Random(1)
        return [f for state in positions(name) for f in self._faults_at(state, chance, module)]

    def _faults_at(self, state, chance, module):
        seat, game = state.player, state.game
        self.view = view = state.view(seat)
        gestures = server.gestures(view, seat)
        assert moves_of(gestures) == list(map(str, state.moves()))
        seats = [{}] * game.players
        found = self.page.evaluate(
            DRIVER,
            {
                "table": {**describe_board(game.program, seat), "seat": seat, "seats": seats},
                "view": {"zones": {name: zone.to_json() for name, zone in view.zones.items()}},
                "gestures": gestures,
                "buttons": server.standing_buttons(view, True),
                "wanted": list(to_be_made(state, gestures, chance)),
                "clicks": 12 if any(g["set"] or g["repeats"] for g in gestures) else 120,
                "seed": chance.randrange(1, 2**30),
                "module": module,
            },
        )
        return found["faults"] + [f"{m}: {f}" for m in found["made"] if (f := surprise(state, m))]


@pytest.fixture(scope="module")
def pointer(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables")) as site:
        visitor = Visitor(browser, site)
        visitor.page.goto(f"{site.url}/static/seat.js")
        yield Pointer(visitor.page)
        visitor.context.close()


@cache
def positions(name):
    """From a seeded game, the first few positions with each mix of legal actions."""
    game, chance, seen, found = bundled(name), random.Random(2), Counter(), []
    state, bots = game.new(2), [seat_bots(kind, game, 2) for kind in ("advised", "random")]
    for _ in range(MOVES_PLAYED):
        if state.over:
            break
        kind = state.phase, *sorted({move.action for move in state.moves()})
        seen[kind] += 1
        if seen[kind] <= OF_EACH_KIND or chance.random() < 0.02:
            found.append(state.copy())
        bot = bots[chance.random() < 0.2][state.player]
        state.apply(whole_move(state, state.player, bot.choose))
    return found


def to_be_made(state, gestures, chance):
    """Each listed move with cards that pick it, in any order; and some sets and rows of moves."""

    def spots_of(faces):
        zone = zone_of(next(g for g in gestures if g["set"] or g["repeats"])["steps"][0][0])
        cards, places = state.view(state.player).zones[zone].cards, []
        for face in faces:
            places.append(next(n for n, c in enumerate(cards) if c == face and n not in places))
        return [f"c:{place}:{zone}" for place in places]

    for gesture in (g for g in gestures if not g["set"]):
        cards = []
        for step in gesture["steps"]:
            cards.append(chance.choice([spot for spot in step if spot not in cards]))
        yield {"move": gesture["move"], "cards": chance.sample(cards, len(cards))}
    for first in (g for g in chance.sample(gestures, min(3, len(gestures))) if g["set"]):
        picks = iter([first["move"]])

        def choose(now, picks=picks):
            wanted = next(picks, None)
            return chance.choice([move for move in now.moves() if wanted in (None, str(move))])

        move = whole_move(state, state.player, choose)
        faces = move.split()[len(first["arguments"]) :]
        yield {"move": move, "cards": spots_of(chance.sample(faces, len(faces)))}
    if first := next((g for g in gestures if g["repeats"]), None):
        after = state.copy()
        after.apply(first["move"])
        second = chance.choice(after.moves())
        faces = [*first["faces"], *second.arguments]
        yield {"move": f"{first['move']}, {second}", "cards": spots_of(faces)}


def surprise(state, made):
    """How the real move differs from what was picked and shown, if it does."""
    seat, after, events = state.player, state.copy(), []
    for move in made["moves"]:
        if refusal := after.why_not(move, seat=seat):
            return f"it is not legal: {refusal.text}"
        events += after.apply(move, seat=seat)
    while after.question and not any(event.kind == "action" for event in events):
        events += after.apply(after.moves()[-1])
    zones, action = state.position()["zones"], made["moves"][0].split()[0]
    arguments = [word for move in made["moves"] for word in move.split()[1:]]
    shifts = [event for event in events if event.kind == "move"]
    deck = state.game.program.deck
    ranks = {face.text: deck.ranks[face.rank] for face in deck.faces}
    suits = {face.text: deck.suits[face.suit].name for face in deck.faces if face.suit >= 0}
    picked = [(zone_of(spot), int(spot.split(":")[1])) for spot in made["picked"]]
    for zone, place in picked:
        gone = [card for shift in shifts if shift.source == zone for card in shift.cards]
        gone += [card for e in events if e.kind == "flip" and e.zone == zone for card in e.cards]
        card = zones[zone][place]
        # A suit stands for a card only in another's hand, where it is pointed out.
        is_hinted = suits.get(card) in arguments and zone.rpartition(".")[2] in arguments
        if card not in gone and {card, ranks[card]}.isdisjoint(arguments) and not is_hinted:
            return f"{card} was picked, and plays no part"
    if "words" in made:
        shown = Counter(word["text"] for word in made["words"] if word["kind"] in ("card", "face"))
        # A sentence may also name a card of the table, such as the one that is beaten.
        lying = {card for zone in zones.keys() - dict(picked) for card in zones[zone]}
        going = Counter(lying) + Counter(
            card for shift in shifts for card in shift.cards
        ) | Counter(arguments)
        return shown - going and f"the button shows {list(shown - going)}, which stay"
    said = [part for e in events if e.kind == "say" for part in e.parts if isinstance(part, str)]
    if made["label"].lower().split()[0][:3] not in " ".join([action, *said]):
        return "the mark names another move"
    if made["place"].startswith("s:"):
        return made["place"][2:] not in arguments and "another seat is chosen"
    place, homes = zone_of(made["place"]), {zone for zone, _ in picked}
    if not picked:
        return all(place not in (s.source, s.target) for s in shifts) and "the pile plays no part"
    is_blind = any(state.view(seat).zones[zone].cards[n] is None for zone, n in picked)
    there = [card for s in shifts if s.source in homes and s.target == place for card in s.cards]
    if not is_blind and Counter(ranks[zones[z][n]] for z, n in picked) - Counter(
        map(ranks.get, there)
    ):
        return f"the picked cards do not go to {place}"
    return None


@pytest.mark.parametrize("name", bundled_games())
def test_every_move_can_be_pointed_at_and_no_click_surprises(pointer, name):
    assert pointer.faults(name) == []


@pytest.mark.parametrize(
    ("right", "wrong", "name", "fault"),
    [
        (
            "if (picked.includes(card)) return {",
            "if (picked.includes(card)) return { move: this.ready[0],",
            "rummy",
            "does not put the card back",
        ),
        ("move: moves[0]", "move: this.all.at(-1)", "palace", "unshown"),
        ("steps.length === picked.length", "steps.length === 1", "palace", "cannot be made"),
    ],
)
def test_a_fault_in_the_page_is_noticed(pointer, right, wrong, name, fault):
    source, module = (STATIC / "play/selection.js").read_text(), f"planted-{len(wrong)}.js"
    assert right in source
    planted = source.replace(right, wrong)
    pointer.page.route(
        f"**/{module}", lambda route: route.fulfill(body=planted, content_type="text/javascript")
    )
    assert fault in " ".join(pointer.faults(name, module))


def test_a_pile_that_the_server_mistakes_is_noticed(pointer, monkeypatch):
    right = server.zone_spot
    monkeypatch.setattr(server, "zone_spot", lambda zone: right(zone.replace("hearts", "spades")))
    assert "do not go to" in " ".join(pointer.faults("cquence"))
