"""Writes rule files whose cards carry vars of every audience, among twins in every kind of zone."""

from tests.support.games import load_data

ZONES = {
    "stock": {"seen_by": "nobody", "restock": "drop_last(pile, 1)"},
    "bag": {"seen_by": "nobody", "sorted": True},
    "pile": {"seen_by": "all"},
    "tray": {"seen_by": "all", "sorted": True},
    "hand": {"per": "player", "seen_by": "owner", "sorted": True},
    "rack": {"per": "player", "seen_by": "team"},
    "field": {"per": "player", "seen_by": "all", "sorted": True},
    "down": {"per": "player", "seen_by": "nobody"},
}
VARS = {
    "wounds": {"per": "card", "start": 1, "min": 0, "max": 3},
    "trap": {"per": "card", "start": 0, "min": 0, "max": 2, "seen_by": "nobody", "keep": True},
    "plan": {"per": "card", "type": ["raid", "rest"], "seen_by": "owner", "keep": True},
    "sign": {"per": "card", "start": False, "seen_by": "team"},
    "brand": {"per": "card", "type": "player", "keep": True},
    "not_a": {"per": ["card", "rank"], "start": False},
    "total": {"start": 0},
}
FORMS = {
    "cards": """<zone> | <zone> | take(<zone>, 2) | take_last(<zone>, 3) | reversed(<zone>)
        | sorted(<zone>) | distinct(<zone>) | [x for x in <zone> if x.wounds > 1]
        | (<zone> - take(<zone>, 1)) | sorted(x for x in <zone> by -x.wounds)""",
    "open": """me.hand | me.rack | me.field | tray | pile | me.field + next.field | tray + tray
        | reversed(me.hand) | list(x for x in me.hand if not x.sign)""",
    "mark": """set c.wounds to (c.wounds + 1) % 4 | set c.trap to turns % 3 | set c.plan to raid
        | set c.plan to rest | set c.sign to not c.sign | set c.brand to me
        | set c.not_a[ranks[turns % 2]] to true | add c.wounds + c.trap to total""",
    "step": """move <cards> to <zone> | move take(<cards>, 1) under <zone> | shuffle <zone>
        | deal 2 from <zone> to <zone> | deal 2 from stock to <zone> | fill me.hand to 4 from stock
        | add first(<cards>).wounds or 0 to total | add sum(x.wounds for x in <cards>) to total
        | add size(x for x in <zone> if x.sign or x.rank == 1) to total
        | add max(<cards>).trap or 0 to total | add min(<zone>).wounds or 0 to total""",
    "test": """true | c.wounds != 2 | not c.not_a[c.rank] or c.rank == 2 | c.brand != me
        | c.wounds >= (tray.top.wounds or 0) | c.wounds <= (me.hand[0].wounds or 3)""",
}


def random_card_vars(chance):
    """`chance` is a random.Random."""

    def write(kind):
        if kind == "zone":
            name = chance.choice(list(ZONES))
            return chance.choice(["me.", "next."]) * ("per" in ZONES[name]) + name
        text = chance.choice(FORMS[kind].split("|")).strip()
        for hole in ("cards", "zone"):
            while f"<{hole}>" in text:
                text = text.replace(f"<{hole}>", write(hole), 1)
        return text

    def on_a_card(source):
        steps = [write("mark"), chance.choice([write("mark"), f"move c to {write('zone')}"])]
        return {"choose": {"c": source}, "advice": "c.wounds", "do": steps}

    def on_a_set():
        return {
            "choose": {"cards": {"some": "1..3", "from": f"take({write('open')}, 5)"}},
            "require": {"fit": "cards[0].wounds <= cards[-1].wounds + 1"},
            "do": ["let c = cards[-1]", write("mark"), f"move cards to {write('zone')}"],
        }

    actions = {
        f"act_{n}": {"do": [{"for": f"c in {write('cards')}", "do": write("mark")}, write("step")]}
        for n in range(5)
    }
    for n in range(2):
        actions[f"use_{n}"] = on_a_card(write("open")) | {"require": {"fits": write("test")}}
    actions["flip"] = on_a_card("list(x for x in next.down if x.wounds < 3)")
    actions["meld"] = on_a_set()
    actions["poke"] = {
        "choose": {"c": "me.field"},
        "do": [chance.choice(["ask", "invite"]) + " others to parry(c) or lay", write("mark")],
    }
    actions["again"] = {"when": "turns % 12 == 11", "do": "redeal"}
    parry = on_a_card(write("open")) | {"when": "threat.wounds > 0"}
    return load_data(
        {
            "rulekit": 1,
            "players": chance.choice([2, 3, 4]),
            "teams": 2,
            "ranks": [1, 2],
            "deck": {"pack": {"copies": chance.choice([22, 24, 40])}},
            "zones": ZONES,
            "deal": {
                "from": "stock",
                "each_player": {"hand": 3, "field": 3, "down": 2, "rack": 2},
                "table": {"tray": 3, "pile": 1},
            },
            "vars": VARS,
            "answers": {"parry(threat)": parry, "lay": on_a_set()},
            "phases": {"play": {"actions": actions}},
            "ending": {"score": "sum(c.wounds for c in player.field)", "max_moves": 40},
        }
    )
