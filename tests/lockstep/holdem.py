"""Plays a hand of Hold'em in rulekit and in pokerkit at once, and stops at the first difference."""

import random
import warnings
from pathlib import Path

from pokerkit import Automation, NoLimitTexasHoldem

import rulekit

VARIANT = Path(__file__).parent / "variants" / "holdem.yaml"
PLAYER_COUNTS = (2, 3, 4, 6, 9)
_BY_HAND = (Automation.CARD_BURNING, Automation.HOLE_DEALING, Automation.BOARD_DEALING)
_WEIGHTS = {"fold": 2, "check": 5, "call": 6, "raise_to": 3, "all_in": 1}


class Mismatch(AssertionError):
    pass


def holdem(players):
    return rulekit.load(VARIANT, players).on_engine("wasm")


def new_hand(stacks, big_blind=100):
    """pokerkit's table, before the cards. The last seat has the button."""
    automations = tuple(each for each in Automation if each not in _BY_HAND)
    blinds = big_blind // 2, big_blind
    return NoLimitTexasHoldem.create_state(
        automations, True, 0, blinds, big_blind, stacks, len(stacks)
    )


def deal(theirs, hands=(), board=()):
    """Gives pokerkit the cards that it is waiting for. `board` is all the shared cards so far."""
    with warnings.catch_warnings():
        # It warns of any card that its own shuffle would not have dealt.
        warnings.simplefilter("ignore")
        for hand in hands:
            theirs.deal_hole(_written(hand))
        while theirs.can_burn_card("??") and len(board) > (dealt := len(theirs.board_cards)):
            theirs.burn_card("??")
            theirs.deal_board(_written(board[dealt : max(3, dealt + 1)]))


def _written(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in cards)


def play_hand(game, seed):
    """Plays one hand at random, and returns how many decisions were compared."""
    return _Table(game, seed).play()


class _Table:
    def __init__(self, game, seed):
        self.ours, self.random, self.moves = game.new(seed), random.Random(seed), []
        self.position = self.ours.position()
        bought, dealer = self.per_seat("bought", range(game.players)), self.var("dealer")
        order = [(dealer + 1 + n) % game.players for n in range(game.players)]
        self.seats = [seat for seat in order if bought[seat]]
        self.stacks = [bought[seat] for seat in self.seats]
        self.theirs = new_hand(self.stacks, game.options["big_blind"])

    def var(self, name):
        return self.position["vars"][name]

    def per_seat(self, name, seats=None):
        return [self.var(f"{name}.{seat}") for seat in seats or self.seats]

    def play(self):
        ours, theirs, zones = self.ours, self.theirs, self.position["zones"]
        deal(theirs, [zones[f"hand.{seat}"] for seat in self.seats], zones["board"])
        while True:
            self.agree("the hand is over", ours.over, not theirs.status)
            self.agree("chips", self.per_seat("chips"), theirs.stacks)
            self.agree("bets", self.per_seat("bet"), theirs.bets)
            self.agree("the pot", self.var("pot"), theirs.total_pot_amount)
            self.agree(
                "shared cards", len(self.position["zones"]["board"]), len(theirs.board_cards)
            )
            if ours.over:
                return len(self.moves)
            self.decide()
            self.position = ours.position()
            deal(theirs, board=self.position["zones"]["board"])

    def decide(self):
        ours, theirs = self.ours, self.theirs
        self.agree("the player", self.seats.index(ours.player), theirs.actor_index)
        legal = ours.moves()
        amounts = [int(move.arguments[0]) for move in legal if move.arguments]
        actions = list(dict.fromkeys(move.action for move in legal))
        everything = self.var(f"bet.{ours.player}") + self.var(f"chips.{ours.player}")
        meet = "call" if theirs.checking_or_calling_amount else "check"
        self.agree(
            "legal moves",
            [action for action in actions if action not in ("raise_to", "all_in")],
            ["fold"] * theirs.can_fold() + [meet],
        )
        raises = sorted({*amounts, *[everything] * ("all_in" in actions)})
        least = theirs.min_completion_betting_or_raising_to_amount
        most = theirs.max_completion_betting_or_raising_to_amount
        self.agree(
            "raises (least, most, how many)",
            (raises[0], raises[-1], len(raises)) if raises else None,
            least and (least, most, most - least + 1),
        )

        (move,) = self.random.choices(actions, [_WEIGHTS[action] for action in actions])
        if move == "fold":
            theirs.fold()
        elif move == "all_in":
            theirs.complete_bet_or_raise_to(everything)
        elif move == "raise_to":
            # Small raises keep the betting going, and leave the short stacks short of a full one.
            amount = self.random.choice(amounts[: self.random.choice([1, 60, 400, len(amounts)])])
            theirs.complete_bet_or_raise_to(amount)
            move = f"{move} {amount}"
        else:
            theirs.check_or_call()
        self.moves.append(move)
        ours.apply(move)

    def agree(self, what, ours, theirs):
        if ours != theirs:
            raise Mismatch(
                f"seed {self.ours.seed}, stacks {self.stacks}: {what}: rulekit has {ours}, "
                f"pokerkit has {theirs}, after {', '.join(self.moves) or 'the deal'}"
            )
