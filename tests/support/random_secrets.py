"""Writes rule files that move, show and shuffle cards among zones of every visibility."""

from tests.support.games import load_data

ZONES = {
    "stock": {"seen_by": "nobody", "restock": "drop_last(pile, 1)"},
    "sealed": {"seen_by": "nobody"},
    "bag": {"seen_by": "nobody", "sorted": True},
    "heap": {"seen_by": "nobody", "top_seen_by": "all"},
    "pile": {"seen_by": "all"},
    "hand": {"per": "player", "seen_by": "owner", "sorted": True},
    "rack": {"per": "player", "seen_by": "team"},
    "stack": {"per": "player", "seen_by": "owner", "top_seen_by": "all"},
    "down": {"per": "player", "seen_by": "nobody", "top_seen_by": "owner"},
    "brow": {"per": "player", "seen_by": "others"},
}
CARDS = """{z} | {z}.top | {z}[0] | {z}[1] | take({z}, 2) | take_last({z}, 3) | reversed({z})
    | sorted({z}) | max({z}) | distinct({z}) | take({z}, 1) + take_last({z}, 2) | {z}[code]
    | [c for c in {z} if c.rank > 1] | [{z}.top, {z}[0], {z}.top] | sorted({z} + take({z}, 1))"""
STEPS = """move {c} to {z} | move {c} to {z} | move {c} under {z} | deal 1 from {z} to {z}
    | deal 3 from {z} to {z} | deal 2 from stock to {z} | shuffle {z} | show {c} | show {c} to me
    | show {z} to next | show {z} | move {c} to sealed | set code to size({z}) % 3"""
ARRIVALS = {
    "low": {"arrives_in": ["rack", "heap"], "when": "card.rank == 1", "do": "move card to sealed"},
    "glimpse": {"arrives_in": ["down", "stock"], "do": "show card to me"},
}


def random_secrets(chance, asks=True):
    """`chance` is a random.Random. Unless it `asks`, no move pauses."""

    def write(forms):
        text = chance.choice(forms.split("|")).strip()
        while "{c}" in text:
            text = text.replace("{c}", write(CARDS), 1)
        while "{z}" in text:
            name = chance.choice(list(ZONES))
            owner = chance.choice(["me.", "next."]) * ("per" in ZONES[name])
            text = text.replace("{z}", owner + name, 1)
        return text

    def steps(*first):
        written = [*first, *(write(STEPS) for _ in range(chance.randint(1, 3)))]
        if chance.random() < 0.25:
            then, otherwise = (write("move {c} to sealed") for _ in range(2))
            written.append({"if": write("{z}.top.rank == 2"), "then": then, "else": otherwise})
        if chance.random() < 0.2:
            written.append({"for": write("c in {z} if c.rank == 1"), "do": write("move c to {z}")})
        return written

    actions = {f"act_{n}": {"do": steps()} for n in range(8)}
    for name, zone in (
        ("lay", "me.hand"),
        ("flip", "me.down"),
        ("take", "sealed"),
        ("guess", "me.brow"),
    ):
        first = write("show card | move card to {z} | move card to sealed")
        actions[name] = {"choose": {"card": zone}, "do": steps(first, write("move card to {z}"))}
    actions["pluck"] = {
        "choose": {"player": "others", "card": "player.brow"},
        "do": steps(write("move card to {z}")),
    }
    answers = {}
    if asks and chance.random() < 0.4:
        shown = write("{z} | take_last(stock, 3) | take(me.brow, 2) | drop(sealed, 1)")
        actions["search"] = {"do": [f"show {shown} to me", "ask me to keep"]}
        answers["keep"] = {"choose": {"card": f"known({shown})"}, "do": write("move card to {z}")}
    for action in actions.values() if chance.random() < 0.5 else ():
        recalled = write("{z} | {z} | take({z}, 2) | take_last({z}, 1)")
        action["advice"] = f"sum(1 + order(c.rank) for c in known({recalled})) % 4"
    actions["again"] = {"when": "turns % 16 == 15", "do": "redeal"}
    players = chance.choice([2, 3, 4])
    rules = {
        "rulekit": 1,
        "players": players,
        "teams": 2,
        "ranks": [1, 2, 3, 4],
        "suits": ["clubs", "hearts"],
        "deck": {"pack": {"copies": chance.choice([3, 4, 10])}},
        "zones": ZONES,
        "deal": {
            "from": "stock",
            "each_player": {"hand": 2, "down": 2, "brow": 1},
            "table": {"heap": 2, "pile": 1},
        },
        "vars": {
            "code": {"start": 0, "min": 0, "max": 2, "seen_by": "nobody"},
            "wish": {"type": ["red", "blue"], "start": "blue", "per": "player", "seen_by": "owner"},
        },
        "answers": answers,
        "phases": {"play": {"actions": actions}},
        "ending": {"score": "size(player.hand)", "max_moves": 60},
    }
    if players == 3:
        rules["effects"] = ARRIVALS
    if chance.random() < 0.3:
        rules |= {"ranks": list(range(1, 14)), "deck": {"pack": {"copies": 1}}}
    return load_data(rules)
