"""`usual` narrows what bots try, alike on both engines, and leaves legality alone."""

import pytest

import rulekit
from rulekit.bots import play_out, seat_bots
from rulekit.wasm.fuzzer import KINDS, Fuzzer
from tests.support.agreement import engines, play_many
from tests.support.games import load_data


def auction(choose, **more):
    return load_data(
        {
            "rulekit": 1,
            "players": 2,
            "ranks": ["J", "Q", "K"],
            "suits": ["hearts", "spades"],
            "zones": {"deck": {"seen_by": "nobody"}, "hand": {"per": "player", "seen_by": "owner"}},
            "deal": {"from": "deck", "each_player": {"hand": 2}},
            "vars": {
                "price": {"start": 10, "min": 0, "max": 99},
                "spent": {"per": "player", "start": 0},
            },
            "phases": {
                "play": {
                    "actions": {
                        "wait": {"do": "add 1 to price"},
                        "bid": {"choose": choose, "do": "add amount to me.spent", **more},
                        "tip": {"choose": {"coins": "1..2"}, "do": "add coins to price"},
                    }
                }
            },
            "ending": {"when": "turns == 8", "score": "player.spent"},
        }
    )


def amount(options, usual):
    return {"amount": {"from": options, "usual": usual}}


CASES = {
    "those that are not legal are left out": (
        amount("price..300", "[300, price, -5, price - 1, 2147483647, 74, 74, first([])]"),
        {},
        "10, 74, 300",
    ),
    "a require has its say": (
        amount("1..300", "[5, 6, 200]"),
        {"require": {"even": "amount % 2 == 0"}, "advice": "amount % 7"},
        "6, 200",
    ),
    "if none is legal, all are tried": (amount("price..13", "[1, 50]"), {}, "10, 11, 12, 13"),
    "each earlier choice falls back by itself": (
        {"lot": "1..3", **amount("lot..3", "[2]")},
        {},
        "1 2, 2 2, 3 3",
    ),
    "it reads earlier choices and keeps later ones": (
        {"lot": "1..2", **amount("0..280", "[lot * 100]"), "suit": "suits"},
        {},
        "1 100 hearts, 1 100 spades, 2 200 hearts, 2 200 spades",
    ),
    "two amounts": (
        {"lot": {"from": "1..6", "usual": "[2, 5]"}, **amount("lot..70", "[lot + 1, 4, 65]")},
        {},
        "2 3, 2 4, 2 65, 5 6, 5 65",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_usual_moves_on_both_engines_and_in_batches(case):
    choose, more, bids = CASES[case]
    game = auction(choose, **more)
    expected = ["wait", *(f"bid {each}" for each in bids.split(", ")), "tip 1", "tip 2"]
    for each in engines(game):
        state = each.new(1)
        for asked in (state, state.view(0)):
            assert [str(move) for move in asked.usual_moves()] == expected
            advice = dict(zip(asked.moves(), asked.advice(), strict=True))
            assert asked.advice(usual=True) == [advice[move] for move in asked.usual_moves()]
        assert state.view(1).usual_moves() == []
    play_many(game, 8, first_seed=2)


def test_a_card_chosen_earlier_can_be_read():
    game = auction({"card": "me.hand", **amount("0..99", "[order(card.rank) + 1]")})
    for each in engines(game):
        bids = [move.arguments for move in each.new(1).usual_moves() if move.action == "bid"]
        assert len(bids) == 2
        assert all(int(paid) == "JQK".index(card[0]) + 1 for card, paid in bids)


@pytest.mark.parametrize("options", ["1..5000", "[1] + (2..5000)", "(n for n in 1..5000)"])
def test_a_long_range_may_be_written_in_numbers(options):
    for each in engines(auction({"amount": options})):
        assert len(each.new(1).moves()) == 5_000 + 3


@pytest.fixture(scope="module")
def large():
    return auction(amount("price..20000", "[price, 20000]"))


def test_it_changes_neither_legality_nor_ids(large):
    plain = auction({"amount": "price..20000"})
    for each in engines(large):
        assert each.new(1).moves() == plain.new(1).moves() == plain.new(1).usual_moves()
    assert len(large.new(1).moves()) == 19_991 + 3
    assert large.new(1).why_not("bid 9").text == "`amount` must be 10 to 20000, not 9."


def test_advice_is_not_worked_out_for_unusual_amounts():
    """For all 2,000 it would pass the limit on work."""
    costly = "amount + sum(n % price for n in 1..4000) * 0"
    game = auction(amount("1..2000", "[7, 9]"), advice=costly)
    for each in engines(game):
        assert each.new(1).advice() == [0, *[-1] * 6, 7, -1, 9, *[-1] * 1991, 0, 0]


@pytest.mark.parametrize("bot", ["random", "advised", "search:20"])
def test_bots_try_only_usual_amounts(large, bot):
    state = large.new(3)
    made = [move for move, _ in play_out(state, seat_bots(bot, large, 3))]
    bids = [int(move.arguments[0]) for move in made if move.action == "bid"]
    assert bids
    assert all(paid == 20_000 or paid < 30 for paid in bids)


def test_the_explorer_sometimes_tries_other_amounts(large):
    fuzzer, state, made = Fuzzer(large.program, counting=False), large.new(1), []
    for game in range(400):
        list(fuzzer.play(1, len(KINDS) * game + KINDS.index("random"), 1, steps=1))
        made += map(large.move, fuzzer.ids)
    unusual = [move for move in made if move not in state.usual_moves()]
    assert 10 < len(unusual) < 60 and all(move in state.moves() for move in unusual)
    amounts = [int(move.arguments[0]) for move in unusual]
    assert min(amounts) < 100 and max(amounts) > 19_900
    assert any(1_000 < amount < 19_000 for amount in amounts)


def test_a_fault_in_it_stops_bots_but_not_people():
    game = auction(amount("1..9", "[9 // (price - 10)]"))
    for each in engines(game):
        state = each.new(1)
        with pytest.raises(rulekit.RuleError, match="zero"):
            state.usual_moves()
        state.apply("bid 3")
    play_many(game, 2)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (amount("1..9", "[order(deck.top.rank)]"), "`usual` reads .* which the mover cannot see"),
        (amount("1..9", "[hearts]"), "but a list of numbers is needed"),
        (amount("1..9", "price"), "list"),
        (amount("1..9", "[amount]"), "amount"),
        ({"suit": {"from": "suits", "usual": "[hearts]"}, "amount": "1..9"}, "is for amounts"),
    ],
)
def test_misuse_is_refused(choose, message):
    with pytest.raises(rulekit.RuleFileError, match=message):
        auction(choose)
