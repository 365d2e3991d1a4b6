"""For each game, how its cards, moves and results read in OpenSpiel."""

from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pyspiel

import rulekit

VARIANTS = Path(__file__).parent / "variants"
ACES_HIGH = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]


class Choice(NamedTuple):
    """A whole move of rulekit's, and the actions that make it in OpenSpiel."""

    move: rulekit.Move | str
    actions: tuple[int, ...]
    advice: int


class Pairing:
    """One setting of a rulekit game, and the OpenSpiel game that should be the same."""

    name: str
    variant: str | None = None
    ranks = ACES_HIGH
    suit_letters = "CDHS"
    # The zones from and to which cards go by chance after the deal.
    turns_up: tuple[str, str] | None = None

    def __init__(self, players, options=None, **parameters):
        self.players = players
        self.options = options or {}
        self.parameters = parameters

    def __str__(self):
        settings = [f"{name}={value}" for name, value in self.options.items()]
        return " ".join([self.name, f"players={self.players}", *settings])

    @cached_property
    def game(self):
        rules = VARIANTS / self.variant if self.variant else self.name
        return rulekit.load(rules, self.players, self.options)

    def new_state(self, deal):
        return pyspiel.load_game(self.name.replace("-", "_"), self.parameters).new_initial_state()

    def deal(self, deal, zones):
        """The chance outcomes that deal these zones."""
        return self.hands(zones, first=0)

    def begin(self, theirs, deal, totals):
        """Tells OpenSpiel whatever else it must know of the match, once the cards are dealt."""

    def choices(self, state):
        advised = zip(state.moves(), state.advice(), strict=True)
        return [Choice(move, (self.action(move, state),), advice) for move, advice in advised]

    def their_choices(self, theirs):
        return [(action,) for action in theirs.legal_actions()]

    def action(self, move, state):
        return self.card(move.arguments[0])

    def points(self, returns):
        """What each seat adds to its score, given OpenSpiel's returns."""
        return returns

    def care(self, random):
        """How often each seat follows advice, which reaches what random moves seldom do."""
        return [random.choice([0, 0.5, 1]) for _ in range(self.players)]

    def facts(self, ours, theirs):
        """What else must be alike after every move: a name, our value and OpenSpiel's."""
        return []

    def turned_up(self, events):
        """The chance outcomes for the cards that a move turned up, before any new deal."""
        return [
            self.card(card)
            for event in takewhile(lambda event: event.kind != "deal", events)
            if event.kind == "move" and (event.source, event.target.split(".")[0]) == self.turns_up
            for card in event.cards
        ]

    def card(self, text):
        rank, suit = self.ranks.index(text[:-1]), self.suit_letters.index(text[-1])
        return rank * len(self.suit_letters) + suit

    def dealer(self, deal):
        return (deal - 1) % self.players

    def hands(self, zones, first):
        hands = [zones[f"hand.{(first + step) % self.players}"] for step in range(self.players)]
        return [self.card(card) for cards in zip(*hands, strict=True) for card in cards]


class Hearts(Pairing):
    name = "hearts"

    def deal(self, deal, zones):
        left, across, right, hold = 1, 2, 3, 0
        direction = [left, right, across, hold][deal % 4]
        return [direction if self.game.options["passing"] else hold, *self.hands(zones, first=0)]

    def points(self, returns):
        return [26 - value for value in returns]


class Euchre(Pairing):
    name = "euchre"
    ranks = ACES_HIGH[-6:]

    def deal(self, deal, zones):
        dealer = self.dealer(deal)
        return [dealer, *self.hands(zones, first=dealer), self.card(zones["upcard"][0])]

    def action(self, move, state):
        match move.action:
            case "pass":
                return 24
            case "order_up":
                return 25 + self.card(state.position()["zones"]["upcard"][0]) % 4
            case "call":
                return 25 + SUITS.index(move.arguments[0])
            case "go_alone":
                return 29
            case "with_partner":
                return 30
        return super().action(move, state)

    def points(self, returns):
        # OpenSpiel also takes the winners' points from the losers.
        return [max(value, 0) for value in returns]


class OhHell(Pairing):
    name = "oh-hell"
    suit_letters = "CDSH"

    def tricks(self, deal):
        most = min(self.game.options["most_cards"], 51 // self.players)
        return [*range(most, 0, -1), *range(2, most + 1)][deal]

    def new_state(self, deal):
        return pyspiel.load_game("oh_hell", {"players": self.players}).new_initial_state()

    def deal(self, deal, zones):
        cards = [*self.hands(zones, first=0), self.card(zones["upcard"][0])]
        return [self.tricks(deal), self.dealer(deal), *cards]

    def action(self, move, state):
        return 52 + int(move.arguments[0]) if move.action == "bid" else super().action(move, state)


class Spades(Pairing):
    name = "spades"
    variant = "spades.yaml"

    def __init__(self, options):
        super().__init__(4, {"nil_tricks_count": True} | options)

    def begin(self, theirs, deal, totals):
        theirs.set_current_player(deal % 4)
        # OpenSpiel reads the bags from the last digit of a score.
        theirs.set_current_scores([int(total) % 10 for total in totals[:2]])

    def card(self, text):
        return 13 * self.suit_letters.index(text[-1]) + self.ranks.index(text[:-1])

    def action(self, move, state):
        if move.action == "play":
            return super().action(move, state)
        return 52 if move.action == "nil" else 52 + int(move.arguments[0])


class CrazyEights(Pairing):
    name = "crazy-eights"
    variant = "crazy-eights.yaml"
    turns_up = ("stock", "hand")

    def __init__(self, players, *, special=False, reshuffle=False, draws=5, single_deal=True):
        options = {"single_deal": single_deal, "draw_limit": draws, "reshuffle": reshuffle}
        options |= dict.fromkeys(["queens_skip", "aces_reverse", "twos_draw"], special)
        super().__init__(players, options, use_special_cards=special, reshuffle=reshuffle)
        # By default OpenSpiel cuts a deal short at the hundredth card played.
        self.parameters |= {"players": players, "max_draw_cards": draws, "max_turns": 10**6}

    def deal(self, deal, zones):
        dealer = self.dealer(deal)
        return [52 + dealer, *self.hands(zones, first=dealer + 1), self.card(zones["pile"][0])]

    def action(self, move, state):
        match move.action:
            case "draw":
                return 52
            case "pass":
                return 53
            case "call":
                return 54 + SUITS.index(move.arguments[0])
        return super().action(move, state)

    def points(self, returns):
        return [-value for value in returns]


class GinRummy(Pairing):
    name = "gin-rummy"
    variant = "gin-rummy.yaml"
    ranks = ("A", *ACES_HIGH[:-1])
    suit_letters = "SCDH"
    turns_up = ("stock", "hand")
    TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
    melds = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)

    def __init__(self, options=None, **parameters):
        super().__init__(2, SINGLE | (options or {}), **parameters)

    def card(self, text):
        return 13 * self.suit_letters.index(text[-1]) + self.ranks.index(text[:-1])

    def deal(self, deal, zones):
        return [self.card(card) for card in zones["hand.0"] + zones["hand.1"] + zones["discards"]]

    def choices(self, state):
        found, position = [], state.position()
        for move, advice in zip(state.moves(), state.advice(), strict=True):
            if move.action != "meld":
                found.append(Choice(move, self.actions(move, position), advice))
        for cards, advice in self.whole_melds(state, frozenset(), set()):
            number = self.melds.meld_to_int(sorted(map(self.card, cards)))
            text = " ".join(["meld", *sorted(cards)])
            found.append(Choice(text, (self.FIRST_MELD + number,), advice))
        return found

    def whole_melds(self, state, picked, seen):
        """Every set that picking a card at a time can lead to, with its advice."""
        hand = f"hand.{state.player}"
        for move, advice in zip(state.moves(), state.advice(), strict=True):
            if move.action == "meld" and move.arguments[-1] == "done":
                yield picked, advice
            elif move.action == "meld" and (cards := picked | {move.arguments[0]}) not in seen:
                seen.add(cards)
                (after := state.copy()).apply(move)
                if move.arguments[0] in after.position()["zones"].get(hand, ()):
                    yield from self.whole_melds(after, cards, seen)
                else:
                    yield cards, advice

    def actions(self, move, position):
        """At the wall OpenSpiel's knock takes the upcard. Its discard is always a second action."""
        match move.action:
            case "take":
                return (self.KNOCK if position["phase"] == "wall" else self.TAKE,)
            case "draw":
                return (self.DRAW,)
            case "pass" | "finish" | "go_on":
                return (self.PASS,)
            case "knock" if len(position["zones"]["stock"]) > 2 or not position["vars"]["taken"]:
                return self.KNOCK, self.card(move.arguments[0])
        return (self.card(move.arguments[0]),)

    def their_choices(self, theirs):
        found = super().their_choices(theirs)
        if (self.KNOCK,) in found and theirs.current_phase() == pyspiel.gin_rummy.DISCARD:
            found.remove((self.KNOCK,))
            found += [(self.KNOCK, card) for card in theirs.child(self.KNOCK).legal_actions()]
        return found

    def points(self, returns):
        # OpenSpiel also takes the winner's points from the loser.
        return [max(value, 0) for value in returns]


class Kuhn(Pairing):
    name = "kuhn-poker"

    def __init__(self, players):
        super().__init__(players)
        self.parameters = {"players": players}

    def card(self, text):
        return "JQKA".index(text)

    def action(self, move, state):
        return {"check": 0, "fold": 0, "bet": 1, "call": 1}[move.action]


class Leduc(Kuhn):
    name = "leduc-poker"
    turns_up = ("stock", "board")

    def card(self, text):
        return 2 * "JQKA".index(text[0]) + "HS".index(text[1])

    def action(self, move, state):
        return {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}[move.action]


class LeducInHalfChips(Leduc):
    variant = "leduc-poker.yaml"

    def points(self, returns):
        return [2 * value for value in returns]


class Goofspiel(Pairing):
    name = "goofspiel"
    turns_up = ("prizes", "offer")

    def new_state(self, deal):
        size = self.game.options["suit_size"]
        parameters = {"players": self.players, "num_cards": size, "returns_type": "total_points"}
        return pyspiel.load_game_as_turn_based("goofspiel", parameters).new_initial_state()

    def deal(self, deal, zones):
        return [self.card(zones["offer"][0])]

    def turned_up(self, events):
        # OpenSpiel has no chance node for the last prize.
        return [] if any(event.kind == "over" for event in events) else super().turned_up(events)

    def card(self, text):
        return ["A", *ACES_HIGH].index(text[:-1])


SINGLE = {"single_deal": True}


class Hanabi(Pairing):
    name = "hanabi"
    ranks = ("1", "2", "3", "4", "5")
    suit_letters = "RYGWB"
    colours = ("red", "yellow", "green", "white", "blue")
    turns_up = ("stock", "hand")

    def __init__(self, players, options=None, **parameters):
        super().__init__(players, options, **parameters)
        self.parameters["players"] = players

    def care(self, random):
        # One careless seat would burn the fuses long before the last round.
        return [random.choice([0, 0.9, 1])] * self.players

    def card(self, text):
        return self.suit_letters.index(text[1]) * 5 + self.ranks.index(text[0])

    def deal(self, deal, zones):
        return [self.card(card) for seat in range(self.players) for card in zones[f"hand.{seat}"]]

    def action(self, move, state):
        held = 5 if self.players <= 3 else 4
        if move.action in ("discard", "play"):
            return (move.action == "play") * held + int(move.arguments[0])
        seat, named = move.arguments
        first = 2 * held + 5 * ((int(seat) - state.player) % self.players - 1)
        if move.action == "hint_colour":
            return first + self.colours.index(named)
        return first + 5 * (self.players - 1) + self.ranks.index(named)

    def turned_up(self, events):
        # OpenSpiel deals no card after the last move.
        return [] if any(event.kind == "over" for event in events) else super().turned_up(events)

    def facts(self, ours, theirs):
        """Both sides in OpenSpiel's words. Ours come from what a seat's view has."""
        lines, view = str(theirs).splitlines(), ours.view(0)
        told = dict(line.split(":") for line in lines if ":" in line)
        yield "fuses", view.vars["fuses"], int(told["Life tokens"])
        yield "hint tokens", view.vars["hints"], int(told["Info tokens"])
        heights = [f"{c[0].upper()}{view.zones[f'firework.{c}'].size}" for c in self.colours]
        yield "fireworks", heights, told["Fireworks"].split()
        discards = sorted(card[::-1] for card in view.zones["discard"].cards)
        yield "discards", discards, sorted(told["Discards"].split())
        yield "ending", ours.over, theirs.is_terminal()
        if not ours.over:
            yield "stock", view.zones["stock"].size, int(told["Deck size"])
            yield "hints on cards", list(self._hands(ours)), [each for each in lines if "|" in each]

    def _hands(self, state):
        """Each card as its neighbour sees it, with the hints that its holder sees on its back."""
        for seat in range(self.players):
            name = f"hand.{seat}"
            own, seen = (state.view(s).zones[name] for s in (seat, (seat + 1) % self.players))
            assert not any(own.cards)
            for card, marks in zip(seen.cards, own.vars, strict=True):
                colour, number = marks.get("colour"), marks.get("number")
                colours = [c for c in self.colours if f"not_colour.{c}" not in marks]
                numbers = [n for n in self.ranks if f"not_number.{n}" not in marks]
                letters = "".join(c[0].upper() for c in ([colour] if colour else colours))
                named = (letters if colour else "X") + (number or "X")
                yield f"{card[::-1]} || {named}|{letters}{number or ''.join(numbers)}"


PAIRINGS = [
    Hearts(4, SINGLE),
    Hearts(4),
    Hearts(4, SINGLE | {"passing": False}, pass_cards=False),
    Hearts(4, SINGLE | {"queen_breaks_hearts": False}, qs_breaks_hearts=False),
    Euchre(4, SINGLE),
    Euchre(4),
    Euchre(4, {"stick_the_dealer": False}, stick_the_dealer=False),
    OhHell(3, SINGLE | {"most_cards": 17}),
    OhHell(4),
    OhHell(5, SINGLE),
    OhHell(6, {"most_cards": 3}),
    OhHell(7, SINGLE),
    Spades(SINGLE),
    Spades({}),
    CrazyEights(5),
    CrazyEights(2, special=True),
    CrazyEights(3, special=True, reshuffle=True, draws=3),
    CrazyEights(4, special=True, draws=1, single_deal=False),
    CrazyEights(6, reshuffle=True),
    CrazyEights(7, special=True),
    GinRummy(),
    GinRummy({"knock_limit": 5, "gin_bonus": 20}, knock_card=5, gin_bonus=20),
    Kuhn(2),
    Kuhn(3),
    Leduc(2),
    LeducInHalfChips(3),
    Goofspiel(2),
    Goofspiel(3, {"suit_size": 6}),
    *map(Hanabi, range(2, 6)),
]
