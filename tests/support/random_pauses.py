"""Random games of nested questions, and what they mean, worked out directly with generators.

Both engines run the same lowered steps, so only a model without lowering can find its faults.
Every step folds what it sees into the var `trace`, which thus records the order of everything.
"""

from collections import deque
from dataclasses import dataclass, field

from tests.support.games import load_data

SEATS, ANSWERS, MODULUS = 3, 3, 9973
FUEL = 5
WHO = {
    "others": lambda me, mover: [(me + n) % SEATS for n in range(1, SEATS)],
    "players": lambda me, mover: list(range(SEATS)),
    "me": lambda me, mover: [me],
    "[next, mover]": lambda me, mover: list(dict.fromkeys([(me + 1) % SEATS, mover])),
}


def random_steps(chance, depth, names, answers):
    """Tuples that begin with their kind. Only `answers` may be asked at once, to bar recursion."""
    steps, names = [], list(names)
    for _ in range(chance.randint(1, 3)):
        kinds = ["note", "let", "later"] + ["ask"] * 2 * bool(answers) + ["if", "for"] * depth
        kind, value = chance.choice(kinds), chance.choice(names)
        name = f"v{chance.getrandbits(32)}"
        if kind == "note":
            steps.append((kind, value))
        elif kind == "let":
            steps.append((kind, name))
            names.append(name)
        elif kind == "if":
            sides = (random_steps(chance, depth - 1, names, answers) for _ in range(2))
            steps.append((kind, value, *sides))
        elif kind == "for":
            steps.append((kind, name, random_steps(chance, depth - 1, [*names, name], answers)))
        else:
            manner = chance.choice(["ask", "together", "invite"])
            answer = chance.choice(answers if kind == "ask" else range(ANSWERS))
            unanswered = [("note", value)] * (kind == "ask" and manner == "invite")
            question = "ask", manner, chance.choice(list(WHO)), answer, value, unanswered
            steps.append(question if kind == "ask" else (kind, question))
    return [*steps, ("note", chance.choice(names))]


def written(steps):
    return [line for step in steps for line in _written(step)]


def _written(step):
    match step:
        case "note", value:
            return [f"set trace to (trace * 31 + {value} * 7 + me.seat) % {MODULUS}"]
        case "let", name:
            return [f"let {name} = trace % 4"]
        case "if", value, then, otherwise:
            condition = f"(trace + {value}) % 2 == 0"
            return [{"if": condition, "then": written(then), "else": written(otherwise)}]
        case "for", name, body:
            return [{"for": f"{name} in 1..trace % 3", "do": written(body)}]
        case "later", question:
            return [
                {"if": "fuel > 0", "then": ["add -1 to fuel", "later " + _written(question)[0]]}
            ]
        case "ask", manner, who, answer, value, unanswered:
            verb = "invite" if manner == "invite" else "ask"
            rest = f"{who}{' together' * (manner == 'together')} to reply{answer}({value})"
            return [{verb: rest, "else": written(unanswered)} if unanswered else f"{verb} {rest}"]


@dataclass
class Model:
    """`go` and `answers` are steps. `move` yields each question, and is sent the choices."""

    go: list
    answers: list
    trace: int = 1
    fuel: int = 0
    mover: int = 0
    waiting: deque = field(default_factory=deque)

    @classmethod
    def random(cls, chance):
        answers = [random_steps(chance, 0, ["given", "n"], range(n)) for n in range(ANSWERS)]
        return cls(random_steps(chance, 2, ["n"], range(ANSWERS)), answers)

    def game(self):
        answers = {
            f"reply{number}(given)": {
                "when": "(trace + me.seat + given) % 4 != 0",
                "choose": {"n": "0..given"},
                "do": written(steps),
            }
            for number, steps in enumerate(self.answers)
        }
        go = {"choose": {"n": "0..3"}, "do": [f"set fuel to {FUEL}", *written(self.go)]}
        return load_data(
            {
                "rulekit": 1,
                "players": SEATS,
                "ranks": [1],
                "zones": {"stock": {"seen_by": "all"}},
                "deal": {"from": "stock"},
                "vars": {"trace": {"start": 1, "min": 0, "max": MODULUS}, "fuel": {"start": 0}},
                "answers": answers,
                "phases": {"main": {"actions": {"go": go}}},
                "ending": {"max_moves": 10_000},
            }
        )

    def move(self, n):
        self.fuel = FUEL
        yield from self._run(self.go, self.mover, {"n": n})
        while self.waiting:
            yield from self._run(*self.waiting.popleft())
        self.mover = (self.mover + 1) % SEATS

    def _run(self, steps, me, scope):
        scope = dict(scope)
        for step in steps:
            match step:
                case "note", value:
                    self.trace = (self.trace * 31 + scope[value] * 7 + me) % MODULUS
                case "let", name:
                    scope[name] = self.trace % 4
                case "if", value, then, otherwise:
                    odd = (self.trace + scope[value]) % 2
                    yield from self._run(otherwise if odd else then, me, scope)
                case "for", name, body:
                    for round_ in range(1, self.trace % 3 + 1):
                        yield from self._run(body, me, scope | {name: round_})
                case "later", question if self.fuel:
                    self.fuel -= 1
                    self.waiting.append(([question], me, dict(scope)))
                case "ask", manner, who, answer, value, unanswered:
                    seats = WHO[who](me, self.mover)
                    if not (yield from self._ask(manner, seats, answer, scope[value])):
                        yield from self._run(unanswered, me, scope)

    def _ask(self, manner, seats, answer, given):
        chosen = {}
        for group in [[seat] for seat in seats] if manner == "ask" else [seats]:
            able = [seat for seat in group if (self.trace + seat + given) % 4]
            chosen = (yield manner, able, f"reply{answer}", given) if able else {}
            for seat in [s for s in able if s in chosen][: 1 if manner == "invite" else None]:
                yield from self._run(
                    self.answers[answer], seat, {"given": given, "n": chosen[seat]}
                )
        return bool(chosen)
