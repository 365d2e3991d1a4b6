"""Writes rule files that turn cards face up and down among zones of every visibility."""

from tests.support.games import load_data

ZONES = {
    "stock": {"seen_by": "nobody", "restock": "drop_last(pile, 1)"},
    "bag": {"seen_by": "nobody", "sorted": True},
    "heap": {"seen_by": "nobody", "top_seen_by": "all"},
    "pile": {"seen_by": "all"},
    "row": {"seen_by": "all"},
    "hand": {"per": "player", "seen_by": "owner", "sorted": True},
    "rack": {"per": "player", "seen_by": "owner"},
    "fan": {"per": "player", "seen_by": "others"},
    "stack": {"per": "player", "seen_by": "team", "top_seen_by": "all"},
}
CARDS = """{z} | [{z}.top] | [{z}[code]] | take({z}, 2) | reversed({z}) | sorted({z}) | [max({z})]
    | [c for c in {z} if c.rank > 1] | [{z}.top, {z}[0], {z}.top] | face_up({z}) + take({z}, 1)"""
# {d} is a zone in which cards may lie face down.
STEPS = """move {c} to {z} | move {c} under {z} | deal 2 from {z} to {z} | shuffle {z} | show {c}
    | turn {c} face up | turn {c} face up | move {c} to {z} face up | move {z} to {d} face down
    | move {c} to {d} face down | deal 2 from stock to {d} face down
    | deal 1 from {z} to {z} face up | move face_up({z}) to {z} | move face_down({z}) to {z}
    | set code to size(face_up({z})) % 3"""
FIRST_STEPS = "turn {d} face down | turn {d}.top face down | turn {d}[0] face down | shuffle {d}"
WHENS = """true | true | true | not any(c.rank == 1 for c in face_up({z})) | not {d}.top.face_down
    | not ({d}[0].face_up and {d}[0].rank == 2) | size(face_down({z})) != 2"""


def random_facing(chance):
    """`chance` is a random.Random."""
    unsorted = [name for name, zone in ZONES.items() if "sorted" not in zone]
    holes = {"{z}": list(ZONES), "{d}": chance.sample(unsorted, 3)}

    def write(forms):
        text = chance.choice(forms.split("|")).strip().replace("{c}", chance.choice(cards))
        for hole, names in holes.items():
            while hole in text:
                name = chance.choice(names)
                owner = chance.choice(["me.", "next."]) * ("per" in ZONES[name])
                # A condition tests one card and then reads it.
                text = text.replace(hole, owner + name, -1 if forms is WHENS else 1)
        return text

    cards = [form.strip() for form in CARDS.split("|")]
    actions = {
        f"act_{n}": {
            "when": write(WHENS) if n else True,
            "advice": write("size(known({z})) % 2"),
            "do": [write(FIRST_STEPS)] * (n % 2) + [write(STEPS) for _ in range(1 + n % 3)],
        }
        for n in range(12)
    }
    asking = ["turn card face up", "ask next to judge(card)", write("move card to {z}")]
    actions["bare"] = {"choose": {"card": "me.hand"}, "do": asking}
    actions["take"] = {"choose": {"card": write("face_up({z})")}, "do": write("move card to {z}")}
    actions["again"] = {"when": "turns % 16 == 15", "do": "redeal"}
    rules = {
        "rulekit": 1,
        "players": chance.choice([2, 3, 4]),
        "teams": 2,
        "ranks": [1, 2, 3, 4],
        "suits": ["clubs", "hearts"],
        "deck": {"pack": {"copies": chance.choice([3, 4, 10])}},
        "zones": ZONES,
        "deal": {"from": "stock", "each_player": {"hand": 3}, "table": {"bag": 2}},
        "vars": {"code": {"start": 0, "min": 0, "max": 2, "seen_by": "nobody"}},
        "answers": {"judge(card)": {"when": "card.face_up and card.rank > 1"}},
        "phases": {"play": {"actions": actions}},
        "ending": {"score": "sum(order(c.rank) for c in face_up(player.hand))", "max_moves": 60},
    }
    if chance.random() < 0.4:
        marks = {"per": "card", "start": 0, "min": 0, "max": 2, "keep": True}
        rules["vars"] |= {"dent": marks, "plan": marks | {"seen_by": "owner"}}
        marking = ["set card.dent to turns % 3", "set card.plan to turns % 2"]
        actions["mark"] = {"choose": {"card": "me.hand"}, "do": marking}
        actions["mend"] = {"when": "any(c.dent == 1 for c in face_up(next.hand))"}
    if chance.random() < 0.3:
        rules |= {"ranks": list(range(1, 14)), "deck": {"pack": {"copies": 1}}}
    return load_data(rules)
