"""Writes rule files of random, well-typed expressions and steps that use the whole language."""

import re

import yaml

import rulekit
from tests.support.games import load_text

# A form's holes are written <type>. <x:card> binds a name for the holes marked with a `+`, and
# <x> repeats it. The first forms of each type have no holes.
FORMS = {
    "int": """0 | 1 | 2 | 3 | -1 | 7 | count | total | me.mark | turns | direction | me.seat
        | size(pile) | size(me.hand) | big | (<int> + <int>) | (<int> - <int>) | (<int> * <int>)
        | (<int> // <int>) | (<int> % <int>) | (<int> % 4) | (<int> // 3) | (-<int>)
        | abs(<int>) | min(<int>, <int>) | max(<int>, <int>) | size(<cards>) | size(<ints>)
        | order(<rank>) | order(<suit>) | <player>.seat | <player>.mark | sum(<ints>)
        | <ints>[<int>] | min(<ints>) | max(<ints>) | last(<ints>) | index(<cards>, <card>)
        | index(<ints>, <int>) | worth(<card>) | twice(<int>) | (<int> if <bool> else <int>)
        | sum(<int+> for <x:card> in <cards>) | sum(<int+> for <x:card> in <cards> if <bool+>)
        | size(<x:card> for <x> in <cards> if <bool+>)
        | sum(<int+> for <x:player> in players if <bool+>) | max(<int+> for <x:int> in <ints>)
        | min(<int+> for <x:card> in <cards> by <int+>)
        | first(<int+> for <x:int> in <ints> if <bool+>)
        | sum(<int+> for <x:cards> in subsets(take(<cards>, 5), <ints>))
        | sum(<int+> for <x:int> in <ints> for <y:card> in <cards> if <bool+>)""",
    "bool": """true | false | flag | (not pile) | (me.hand and flag) | (trump == none)
        | (<int> < <int>) | (<int> == <int>) | (<int> >= <int>) | (<rank> > <rank>)
        | (<rank> <= <rank>) | (<rank> == <rank>) | (<suit> == <suit>) | (<suit> != <suit>)
        | (<card> == <card>) | (<player> == <player>) | (not <bool>) | (<bool> and <bool>)
        | (<bool> or <bool>) | (<bool> and <bool> and <bool>) | (not <cards>) | (not <card>)
        | (<card> in <cards>) | (<int> in <ints>) | (<rank> in [2, K]) | (<rank> not in [3, A])
        | (<suit> in [hearts, clubs]) | (<bool> if <bool> else <bool>) | fits(<card>)
        | any(<bool+> for <x:card> in <cards>) | all(<bool+> for <x:card> in <cards>)
        | all(<bool+> for <x:card> in <cards> if <bool+>)
        | any(<bool+> for <x:player> in players) | any(<bool+> for <x:int> in <ints>)""",
    "card": """pile.top | first(me.hand) | last(me.hand) | <cards>[<int>] | first(<cards>)
        | last(<cards>) | <zone>.top | (<card> if <bool> else <card>)
        | first(<x:card> for <x> in <cards> if <bool+>)
        | last(<x:card> for <x> in <cards> if <bool+>)
        | max(<x:card> for <x> in <cards> by <int+>)
        | min(<x:card> for <x> in <cards> by <x>.rank)
        | max(<x:card> for <x> in <cards> by [<bool+>, <rank+>])
        | min(<x:card> for <x> in <cards> by <ints+>)
        | max(<x:card> for <x> in <cards> if <bool+> by <x>.rank)""",
    "rank": """pile.top.rank | ranks[1] | K | <card>.rank | ranks[<int>]
        | (<rank> if <bool> else <rank>) | min(<x:card>.rank for <x> in <cards>)
        | max(<x:card>.rank for <x> in <cards> if <bool+>)""",
    "suit": """hearts | trump | pile.top.suit | <card>.suit | suits[<int>] | suit_of(<card>)
        | first(<x:card>.suit for <x> in <cards>) | (<suit> if <bool> else <suit>)""",
    "player": """me | next | players[0] | left_of(<player>) | left_of(<player>, <int>)
        | next_after(<player>) | players[<int>]
        | first(<x:player> for <x> in players if <bool+>)
        | max(<x:player> for <x> in players by <int+>) | last(<player>.team.players)""",
    "zone": """pile | stock | me.hand | next.hand | tray | me.row | <player>.hand | <player>.row
        | heap[<suit>] | (<zone> if <bool> else <zone>)""",
    "cards": """pile | me.hand | me.hand | tray | me.row | <zone> | <zone> | list(<zone>)
        | [<card>, <card>] | (<cards> + <cards>) | take(<cards>, <int>) | drop(<cards>, <int>)
        | take_last(<cards>, <int>) | drop_last(<cards>, <int>) | reversed(<cards>)
        | distinct(<cards>) | either(<int>) | (<cards> if <bool> else <cards>)
        | (<cards> if <bool> else []) | [<x:card> for <x> in <cards> if <bool+>]
        | [<x:card> for <x> in <zone> if <bool+>]
        | sorted(<x:card> for <x> in <cards> by <int+>)
        | sorted(<x:card> for <x> in <cards> by take(<ints+>, 3))
        | (<cards> - best_groups(<x:cards> for <x> in subsets(take(<cards>, 5), 1..3) if <bool+>))
        | [<z:card> for <y:cards> in best_groups(<groups>, <groups>) for <z> in <y>]
        | (<cards> - <cards>) | (<zone> - <cards>) | (<cards> - [KH, 2C, KH])
        | max(<x:cards> for <x> in subsets(take(<cards>, 5), <ints>) by <int+>)
        | min(<x:cards> for <x> in subsets(take(<cards>, 4), 0..2) if <bool+> by <ints+>)
        | [<y:card> for <x:player> in players for <y> in <x>.hand if <bool+>]""",
    "groups": """(s for s in subsets(take(me.hand, 4), 2)) | ([c] for c in pile by order(c.rank))
        | (<x:cards> for <x> in subsets(take(<cards>, 5), 0..3) by <int+>)
        | (<cards+> for <x:card> in take(<cards>, 4) if <bool+> by <int+>)""",
    "ints": """(1..3) | [2, 0, 2] | (0..count) | (<int>..<int> % 9) | (count..<int>)
        | [<int>, <int>, <int>] | (<ints> + <ints>) | take(<ints>, <int>)
        | drop_last(<ints>, <int>) | drop(<ints>, <int>) | reversed(<ints>) | sorted(<ints>)
        | distinct(<ints>) | (<ints> if <bool> else <ints>) | [<int+> for <x:card> in <cards>]
        | [<int+> for <x:int> in <ints> if <bool+>] | (<ints> - <ints>)
        | max(<ints+> for <x:int> in <ints> by [<int+>, <int+>])""",
    "step": """reverse | skip | keep turn | shuffle pile | redeal | goto between | goto play
        | set total to <int> | add <int> to total | set count to <int> % 6 | add <int> to count
        | set <player>.mark to <int> % 3 | set flag to <bool> | set trump to <suit>
        | set seen to <card> | set high to <rank> | move <card> to <zone>
        | move <card> under <zone> | move <cards> to <zone> | move <cards> under <zone>
        | move <zone> to <zone> | deal <int> from <zone> to <zone>
        | fill <zone> to <int> from stock | shuffle <zone> | skip <int> | give turn to <player>
        | run lay(<cards>) | show <cards>""",
}
_FORMS = {kind: [form.strip() for form in text.split("|")] for kind, text in FORMS.items()}
_HOLE = re.compile(r"<(\w+)(?::(\w+))?(\+?)>")


class Writer:
    """`chance` is a random.Random."""

    def __init__(self, chance):
        self.chance = chance
        self.names = 0

    def name(self):
        self.names += 1
        return f"v{self.names}"

    def write(self, kind, depth, scope=()):
        """`scope` has the (name, type) pairs that are bound here."""
        reads = [name for name, its_kind in scope if its_kind == kind]
        if kind in ("rank", "suit"):
            reads += [f"{name}.{kind}" for name, its_kind in scope if its_kind == "card"]
        if reads and self.chance.random() < (0.6 if depth > 0 else 0.85):
            return self.chance.choice(reads)
        leaves = [form for form in _FORMS[kind] if not _HOLE.search(form)]
        form = self.chance.choice(_FORMS[kind] if depth > 0 else leaves)
        bound = {key: (self.name(), its) for key, its, _ in _HOLE.findall(form) if its}

        def fill(hole):
            key, _, inside = hole.groups()
            if key in bound:
                return bound[key][0]
            return self.write(key, depth - 1, (*scope, *bound.values()) if inside else scope)

        return _HOLE.sub(fill, form)

    def steps(self, depth, scope):
        written = []
        for _ in range(self.chance.randint(1, 3)):
            shape = self.chance.choice(
                ["plain"] * 5 + (["let", "pick", "if", "for", "while", "say"] if depth else [])
            )
            name = self.name()
            kind, plural = self.chance.choice([("card", "cards"), ("int", "ints")])
            if shape == "plain":
                written.append(self.write("step", 3, scope))
            elif shape == "let":
                kind = self.chance.choice(["card", "int", "cards", "zone", "ints"])
                written.append(f"let {name} = {self.write(kind, 2, scope)}")
                scope = (*scope, (name, kind))
                written.append(self.write("step", 2, scope))
            elif shape == "pick":
                written.append(f"pick {name} from {self.write(plural, 2, scope)}")
                scope = (*scope, (name, kind))
                written.append(self.write("step", 2, scope))
            elif shape == "if":
                sides = {side: self.steps(depth - 1, scope) for side in ("then", "else")}
                written.append({"if": self.write("bool", 2, scope), **sides})
            elif shape == "for":
                inner = (*scope, (name, kind))
                source = f"{self.write(plural, 1, scope)} if {self.write('bool', 1, inner)}"
                written.append({"for": f"{name} in {source}", "do": self.steps(depth - 1, inner)})
            elif shape == "while":
                # Mostly the zone runs out, but the other steps may fill it for ever.
                zone, goal = (self.write("zone", 0, scope) for _ in range(2))
                condition = (
                    f"({zone}) and ({zone}) != ({goal}) and ({self.write('bool', 1, scope)})"
                )
                body = [*self.steps(depth - 1, scope), f"deal 2 from {zone} to {goal}"]
                written.append({"while": condition, "do": body})
            else:
                written.append({"say": "{" + self.write("int", 2, scope) + "}"})
        return written

    def choice(self):
        """An action with parameters and conditions."""
        scope, choose = (), {}
        for kind in self.chance.choice(
            [["card"], ["card"], ["int"], ["rank", "int"], ["card", "suit"]]
        ):
            options = {
                "card": lambda: self.write("cards", 1, scope),  # noqa: B023
                "int": lambda: self.chance.choice(
                    ["0..count", "[4, count, 1]", "-2..300", "[count * 70, 2]"]
                ),
                "rank": lambda: "list(c.rank for c in me.hand)",
                "suit": lambda: "suits",
            }[kind]()
            choose[name := self.name()] = options
            scope = (*scope, (name, kind))
        checks = [self.write("bool", 3, scope) for _ in range(self.chance.randint(1, 2))]
        return {
            "when": self.write("bool", 0) + " or count < 5",
            "last_resort": self.chance.choice([False, False, False, "flag"]),
            "choose": choose,
            "require": {f"check_{n}": check for n, check in enumerate(checks)},
            "advice": self.write("int", 2, scope),
            "do": self.steps(0, scope),
        }

    def question(self):
        """An action that only works something out."""
        var, kind = self.chance.choice(
            [
                ("total", "int"),
                ("total", "int"),
                ("flag", "bool"),
                ("seen", "card"),
                ("high", "rank"),
            ]
        )
        return {"do": f"set {var} to {self.write(kind, 4)}"}


BASE = yaml.safe_load("""
rulekit: 1
ranks: [2, 3, 4, K, A]
suits: [clubs, hearts, spades]
zones:
  stock: {seen_by: all, restock: 'drop_last(pile, 1)'}
  pile: {seen_by: all}
  hand: {per: player, seen_by: all, sorted: true}
  row: {per: player, seen_by: all}
  tray: {seen_by: all, sorted: true}
  heap: {per: suit, seen_by: all}
deal:
  from: stock
  each_player: {hand: 2, row: 1}
  table: {pile: 2, tray: 1}
vars:
  count: {start: 2, min: 0, max: 5}
  total: {start: -5}
  big: {start: 1500000000}
  mark: {per: player, start: 1, min: 0, max: 2}
  flag: {start: false}
  trump: {type: suit}
  seen: {type: card}
  high: {type: rank}
define:
  twice(n): n + n
  suit_of(card): trump if card.rank == K and trump != none else card.suit
rules:
  worth(card):
    plain: {is: order(card.rank)}
    heart: {when: card.suit == hearts, is: 10}
    trumps: {when: suit_of(card) == trump, is: 20 + count}
  fits(card):
    higher: {is: card.rank > pile.top.rank}
    suited: {when: card.suit == pile.top.suit, is: card.rank >= high or flag}
    ace: {when: card.rank == A, is: true}
  either(n):
    mine: {is: list(me.hand)}
    common: {when: n > 1, is: list(pile)}
procedures:
  lay(cards): move cards to pile
effects:
  king: {after: lay, when: pile.top.rank == K, do: reverse}
  clubs: {after: lay, when: pile.top.suit == clubs, do: fill me.hand to 3 from stock}
ending:
  when: total == 77
  score: size(player.hand) - player.mark
  max_moves: 40
""")
ARRIVALS = yaml.safe_load("""
low: {arrives_in: [row, heap], when: card.rank == 2, do: move card to tray}
back: {arrives_in: [tray, stock], do: set total to (total + order(card.rank) * size(zone)) % 70}
drawn: {arrives_in: hand, when: player != me, do: set player.mark to order(card.rank) % 3}
left: {arrives_in: tray, when: source_owner != me, do: set total to (total + size(source)) % 70}
""")
_DECKS = [
    {"pack": {"copies": 1}},
    {"pack": {"copies": 1}, "jokers": {"ranks": ["joker"], "suits": "none", "copies": 1}},
    {"pack": {"copies": 2}},
    {"pack": {"copies": 9}, "jokers": {"ranks": ["joker"], "suits": "none", "copies": 2}},
    {"pack": {"copies": 20}},
]


def frame(chance):
    """A game that lacks only the actions of its phase `play`."""
    deck = chance.choice(_DECKS)
    roomy = deck["pack"]["copies"] > 1
    play = {"actions": {}, "exits": {"rest": {"when": "turns == 7", "goto": "between"}}}
    if chance.random() < 0.4:
        play["sits_out"] = chance.choice(["player.mark == 0", "2 // player.mark == 1"])
    if chance.random() < 0.4:
        play["turn_start"] = "fill me.hand to 2 from stock"
    between = {"enter": chance.choice(["skip", "set flag to not flag", "give turn to next"])}
    return {
        **BASE,
        "players": chance.choice([2, 3, 4, 5] if roomy else [2, 3, 4]),
        "deck": deck,
        "effects": BASE["effects"] | (ARRIVALS if deck["pack"]["copies"] == 2 else {}),
        "deal": BASE["deal"] | ({"each_player": {"hand": 4, "row": 1}} if roomy else {}),
        "phases": {"play": play, "between": {**between, "exits": {"back": {"goto": "play"}}}},
    }


def random_actions(chance):
    writer = Writer(chance)
    actions = [writer.question() for _ in range(8)]
    actions += [{"do": writer.steps(2, ())} for _ in range(4)]
    actions += [writer.choice() for _ in range(2)]
    return {f"act_{n}": action for n, action in enumerate(actions)}


def random_game(chance):
    """A random game, less any action that the checker refuses."""
    rules, actions = frame(chance), random_actions(chance)
    stir = {"choose": {"card": "me.hand"}, "do": ["run lay([card])", "set trump to card.suit"]}
    while True:
        rules["phases"]["play"]["actions"] = {"wait": {}, "stir": stir, **actions}
        text = yaml.safe_dump(rules, sort_keys=False, width=10_000)
        try:
            return load_text(text)
        except rulekit.RuleFileError as error:
            refused = {_action_at(text, mistake.span) for mistake in error.diagnostics}
            if not refused & set(actions):
                raise
            actions = {name: action for name, action in actions.items() if name not in refused}


def _action_at(text, span):
    above = re.findall(r"^ {6}(act_\d+):", text[: span.end + 1], re.MULTILINE)
    return above[-1] if above else None
