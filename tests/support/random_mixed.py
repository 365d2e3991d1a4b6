"""Writes rule files in which secrets cross every feature that can carry one, and checks for leaks.

Steps that all can watch run only under public conditions, so a game has no reason to leak.
"""

from random import Random

from rulekit.engine.view_layout import FACE_STEP, PLACE_STEP
from rulekit.testing.checks import leak_to
from rulekit.testing.event_leaks import alike, event_leak_to, may_glimpse, outcome_of
from tests.support.games import load_data
from tests.support.twins import Watched

ZONES = {
    "stock": {"seen_by": "nobody", "restock": "drop_last(pile, 1)"},
    "row": {"seen_by": "nobody"},
    "bag": {"seen_by": "nobody", "sorted": True},
    "pile": {"seen_by": "all"},
    "hand": {"per": "player", "seen_by": "owner", "sorted": True},
    "rack": {"per": "player", "seen_by": "team"},
    "field": {"per": "player", "seen_by": "all"},
    "brow": {"per": "player", "seen_by": "others"},
}
SMALL = {"start": 0, "min": 0, "max": 2}
VARS = {
    "pot": SMALL,
    "fate": SMALL | {"seen_by": "nobody"},
    "bid": SMALL | {"per": "player", "seen_by": "owner"},
    "dent": SMALL | {"per": "card"},
    "plan": SMALL | {"per": "card", "seen_by": "owner"},
    "trap": SMALL | {"per": "card", "seen_by": "nobody", "keep": True},
}
# Every procedure and answer is given a card `c` and a number `n`.
FORMS = {
    "zone": """row | bag | pile | me.hand | next.hand | me.rack | next.rack | me.field | next.field
        | me.brow | next.brow""",
    "card": "c | c | c | (<zone>.top or c) | (<zone>[0] or c) | (max(<zone>) or c) | (row[n] or c)",
    "number": """n | n | order(<card>.rank) % 3 | <card>.plan | <card>.trap | <card>.dent | me.bid
        | next.bid | fate | pot | size(x for x in <zone> if x.rank == pit) % 3""",
    "secret": "<number> == 1 | <number> > 0 | <card>.rank == pit | c.rank == wolf",
    "quiet": """set me.bid to <number> | set fate to <number> | set <card>.trap to <number>
        | set c.plan to <number> | run dig | run dig | run c.on_set | later run dig""",
    "open": """move <card> to <zone> | move c to <zone> | move c to me.field face down | show c
        | move <card> to <zone> face up | turn <card> face up | move c to me.rack face down
        | show <card> to me | show c to next | deal 2 from stock to <zone> | shuffle row
        | deal 1 from stock to next.field face down | move take(<zone>, 2) to <zone>
        | set c.dent to turns % 3 | set pot to turns % 3 | shuffle me.brow""",
    "say": "{c} | {n} | {c.rank} | {<number>} | {<number>} | {<card>} | {<zone>}",
    "call": """run work@(<card>, <number>) | later run work@(<card>, <number>)
        | later run work@(c, n) | ask me to reply@(<card>, <number>) | ask next to reply@(c, n)
        | invite others to reply@(<card>, <number>) | later ask next to reply@(c, <number>)
        | ask others together to reply@(c, n)""",
    "source": "me.hand | me.hand | me.brow | next.brow | row | next.field | pile",
}


def random_mixed(chance):
    """`chance` is a random.Random."""

    def write(kind):
        text = chance.choice(FORMS[kind].split("|")).strip()
        for hole in FORMS:
            while f"<{hole}>" in text:
                text = text.replace(f"<{hole}>", write(hole), 1)
        return text

    def steps(depth):
        """It calls only what has a lower number than `depth`."""
        made = [write("open") for _ in range(chance.randint(0, 2))]
        made += [write("quiet"), {"say": write("say")}]
        made += [{"if": write("secret"), "then": "run dig"}] * chance.randint(0, 1)
        made += [write("call").replace("@", str(chance.randrange(depth)))] if depth else []
        chance.shuffle(made)
        return made

    def action(depth):
        return {"choose": {"c": write("source"), "n": "0..2"}, "do": steps(depth)}

    watched = chance.sample(["field", "brow", "rack", "row", "hand"], 2)
    effects = {
        "dug": {"after": "dig", "do": chance.choice(["show take(stock, 0) to me", "shuffle bag"])},
        "sprung": {
            "arrives_in": watched[0],
            "when": chance.choice(["card.rank == pit", "card.plan > 0", "card.trap > 0"]),
            "do": chance.choice(["run dig", "set card.trap to 1", "set card.plan to 2"]),
        },
        "greeted": {"arrives_in": watched[1], "do": {"say": "{card} {card.plan} {card.dent}"}},
    }
    cover = {"do": "turn me.field face down"}
    deal = {"hand": 2, "rack": 1, "field": 1, "brow": 2}
    return load_data(
        {
            "rulekit": 1,
            "players": chance.choice([2, 2, 4]),
            "teams": 2,
            "cards": {
                "wolf": {"copies": 12, "on_set": "set me.bid to 1"},
                "pit": {"copies": 12, "on_set": "run dig"},
                "owl": {"copies": 10},
            },
            "attributes": {"on_set": {"type": "steps"}},
            "zones": ZONES,
            "deal": {"from": "stock", "each_player": deal, "table": {"row": 3, "pile": 1}},
            "vars": VARS | {"plan": VARS["plan"] | {"keep": chance.random() < 0.3}},
            "procedures": {"dig": "set fate to (fate + 1) % 3"}
            | {f"work{n}(c, n)": steps(n) for n in range(2)},
            "answers": {f"reply{n}(c, n)": {"do": steps(n)} for n in range(2)},
            "effects": effects,
            "phases": {
                "play": {
                    "actions": {f"act_{n}": action(n % 3) for n in range(5)}
                    | {"cover": cover, "draw": {"do": f"deal 1 from stock to {write('source')}"}}
                }
            },
            "ending": {"score": "size(player.hand)", "max_moves": 40},
        }
    )


def shows_a_place(outcome):
    """Events name a face, but a seat may also watch which card is shown, taken or marked."""
    zones = outcome.after.position()["zones"]
    return any(
        (event.kind == "move" and any(card in zones[event.source] for card in event.cards))
        or (event.kind == "show" and event.zone.startswith(("row", "brow")))
        or (event.kind == "set_card" and event.place is None)
        for event in outcome.told
    )


def contents(view):
    """With the cells of a paused move. The order of twins in a sorted zone means nothing."""
    program, found = view.game.program, view.to_json()
    for cell, value in zip(program.hidden_cells, view.__getstate__()["_pause"][0], strict=True):
        zone = value % PLACE_STEP - 1
        is_sorted = (
            cell.card and 0 <= zone < len(program.zones) and program.zones[zone].family.sorted
        )
        found[cell.name] = (zone, value // FACE_STEP) if is_sorted else value
    return found


def differences(ours, theirs, path=""):
    if isinstance(ours, dict) and isinstance(theirs, dict):
        pairs = ((key, ours.get(key), theirs.get(key)) for key in ours | theirs)
        return [found for key, a, b in pairs for found in differences(a, b, f"{path}/{key}")]
    return [] if ours == theirs else [f"{path}: {ours} or {theirs}"]


def look_for_leaks(game, seed, moves):
    """Checks a seat's views, events and history beside a twin's, through all pauses of each move.

    Returns how many times the two looked alike, and so were compared.
    """
    watched, chance, compared = Watched(game, seed), Random(seed), 0
    state = watched.state
    for _ in range(moves):
        if state.over:
            break
        if not state.question:
            seat = chance.randrange(game.players)
            twin = watched.twin(seat, chance.getrandbits(32))
        move = chance.choice(state.moves())
        where = f"seed {seed}, seat {seat}, `{move}` after {state.moves_made} moves"
        leak = leak_to(seat, state, watched.recall)
        leak = leak or event_leak_to(seat, state, move, watched.recall)
        assert leak is None, f"{where}: {leak}"
        real = outcome_of(move, state, seat)
        usable = twin and not (may_glimpse(real, seat) or shows_a_place(real))
        found = alike(twin, move, real, seat) if usable else ()
        twin = None
        for there in (each for each in found if not shows_a_place(each)):
            ours, theirs = real.after.view(seat), there.after.view(seat)
            changes = differences(contents(ours), contents(theirs))
            assert not changes, f"{where}: {changes}"
            # A `say` names a card to those who see it lie, even if a secret picked it out.
            left_out = "say" if state.view(seat).face_up or ours.face_up else None
            news = ours.history[len(ours.history) - len(theirs.history) :]
            for pair in (real.told, there.told), (news, theirs.history):
                here, elsewhere = ([e for e in events if e.kind != left_out] for events in pair)
                assert here == elsewhere, where
            twin, compared = there.after, compared + 1
        watched.apply(move, chance=lambda n: n * 7 // 11)
    return compared
