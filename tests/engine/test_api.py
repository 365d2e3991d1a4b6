import copy
import doctest
import gc
import json
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rulekit
from rulekit import IllegalMove, State, UsageError
from rulekit.program.chance import Chance, stream_start
from rulekit.saves import SavedGame
from tests.support.conformance import merged, read, with_steps
from tests.support.games import bundled, load_data, states_of

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
BASE = read("base.yaml")


def small(rules=None, steps=(), **given):
    game = load_data(with_steps(merged(BASE["rules"], rules or {}), list(steps) or "keep turn"))
    return game.new(1, merged(BASE["given"], given))


def test_the_docs_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = PAGE.read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted > 10 and not result.failed


def test_the_docs_list_every_public_name():
    text = PAGE.read_text(encoding="utf-8")
    assert [n for n in rulekit.__all__ if not getattr(rulekit, n) or f"`{n}" not in text] == []


def test_importing_is_cheap():
    code = "import rulekit, sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"yaml", "lark", "wasmtime", "rulekit.engine"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    "typed", ["lay_down JC 10", "  LAY_DOWN  jc\t010\n", "lay down J♣ +10", "lay_down ＪＣ １０"]
)
def test_a_move_as_typed_is_the_clean_one(typed):
    action = {"choose": {"card": "me.hand", "n": "9..11"}}
    state = small({"phases": {"main": {"actions": {"lay_down": action}}}})
    assert state.why_not(typed) is None
    assert state.apply(typed)[0].arguments == ("JC", "10")


@pytest.mark.parametrize(
    ("move", "stage", "text"),
    [
        ("", "text", "No move was given; choose from `go`, `lay`, `wait`, `nap`, `quit`."),
        ("lai 2C", "text", "There is no action called `lai`; did you mean `lay`?"),
        ("lay", "text", "`lay` takes one argument: write `lay CARD`."),
        ("lay jokr", "text", "`card` must be a card, not `jokr`; did you mean `joker`?"),
        ("lay 3S", "choose", "`card` must be 2C, 4H or JC, not 3S."),
        ("lay 2C", "require", "The move needs `card.rank > 2`."),
        ("lay JC", "require", "Jacks stay."),
        ("nap", "when", "Nap once a card is spare."),
        ("wait", "when", "`wait` is allowed only when `spare`."),
        (
            "quit",
            "last_resort",
            "`quit` is allowed only when nothing else is, and you can `go` or `lay`.",
        ),
    ],
)
def test_a_refusal_is_in_plain_words(move, stage, text):
    require = {"high": "card.rank > 2", "no_jack": {"about": "Jacks stay.", "is": "card.rank != J"}}
    actions = {
        "lay": {"choose": {"card": "me.hand"}, "require": require},
        "wait": {"when": "spare"},
        "nap": {"when": "spare", "about": "Nap once a card is spare."},
        "quit": {"last_resort": True},
    }
    refusal = small({"phases": {"main": {"actions": actions}}}).why_not(move)
    assert (refusal.stage, refusal.text) == (stage, text)


def test_a_seat_off_turn_learns_nothing_from_refusals():
    state = bundled("shiesta").new(1)
    view = state.view(1)
    assert view.moves() == view.advice() == []
    assert {view.why_not(state.game.move(n)).name for n in range(200)} == {"not_your_turn"}


@pytest.mark.parametrize(
    "call",
    [
        lambda s: s.apply(3),
        lambda s: s.apply(None),
        lambda s: s.view(4),
        lambda s: s.view(-1),
        lambda s: s.opening.seen_by(4),
        lambda s: s.game.move(-1),
        lambda s: s.game.move(s.game.move_count),
        lambda s: s.game.new(seed="soon"),
        lambda s: s.game.new(1, chance=lambda n: n),
        lambda s: s.game.configured(players="many"),
        lambda s: s.game.configured(options=["packs"]),
        lambda s: rulekit.load(None),
        lambda s: SavedGame(s.game, None, []),
    ],
)
def test_a_wrong_argument_is_a_usage_error(call):
    with pytest.raises(UsageError):
        call(bundled("shiesta").new(1))


def test_a_missing_file_is_a_diagnostic(tmp_path):
    with pytest.raises(rulekit.RuleFileError) as raised:
        rulekit.load(tmp_path / "nowhere.yaml")
    codes = [found.code for found in rulekit.validate(tmp_path / "nowhere.yaml")]
    assert codes == [found.code for found in raised.value.diagnostics] != []


def test_a_game_without_a_seed_gets_one_that_repeats_it():
    first, second = bundled("shiesta").new(), bundled("shiesta").new()
    assert first.seed != second.seed
    assert first.game.new(first.seed).position() == first.position()


def test_moves_are_values():
    state = bundled("shiesta").new(1)
    move = state.moves()[0]
    assert move == rulekit.load("shiesta").move(move.id) == pickle.loads(pickle.dumps(move))
    assert move == copy.deepcopy(move) != state.moves()[1]
    with pytest.raises(AttributeError):
        move.id = 7
    state.moves().clear()
    assert state.moves()[0] == move


def test_a_move_of_another_game_is_refused():
    with pytest.raises(IllegalMove):
        bundled("shiesta").new(1).apply(bundled("cquence").move(0))


def test_events_stay_true_when_they_are_read_late():
    eager, lazy = bundled("cquence").new(3), bundled("cquence").new(3)
    told, kept = [], []
    for _ in range(30):
        move = eager.moves()[0]
        told.append([event.to_json() for event in eager.apply(move).seen_by(1)])
        kept.append(lazy.apply(move))
    assert json.dumps(told) == json.dumps([[e.to_json() for e in k.seen_by(1)] for k in kept])
    assert [event.kind for event in lazy.opening][:3] == ["deal", "phase", "turn"]


def reachable(root, stop):
    found, pending = {}, [root]
    while pending:
        item = pending.pop()
        if id(item) not in found and item is not stop and not isinstance(item, type):
            found[id(item)] = item
            pending += gc.get_referents(item)
    return list(found.values())


def test_views_and_masked_events_hold_no_secret():
    state = small(steps=["deal 1 from draw to next.hand"])
    events = state.apply("go").seen_by(2)
    view = state.view(2)
    held = reachable([events, view, view.zones], stop=state.game)
    assert [item for item in held if isinstance(item, bytes)] == [view.sample(1).view(2).block]
    assert "4C" in held and "JS" not in held
    assert not any(isinstance(item, State | rulekit.Events) for item in held)


def test_supplied_picks_stand_in_for_the_generator():
    game = bundled("cquence")
    state = game.new(99, chance=Chance(stream_start(5, 0)).pick)
    assert state.position() == game.new(5).position()


@pytest.mark.parametrize("raised", [KeyError, StopIteration, KeyboardInterrupt])
def test_what_a_supplier_of_picks_raises_passes_through(raised):
    state, asked = small(steps=["move pile to draw", "shuffle draw"]), []
    before = state.position()

    def pick(n):
        asked.append(n)
        if len(asked) == 3:
            raise raised
        return 0

    with pytest.raises(raised):
        state.apply("go", chance=pick)
    assert asked == [7, 6, 5] and state.position() == before


def test_rules_are_counted_once_a_listing_and_not_in_a_failed_move():
    rules = {
        "rules": {
            "fine(card)": {"yes": {"is": True}, "no": {"when": "card.rank == 4", "is": False}}
        },
        "phases": {
            "main": {
                "actions": {
                    "lay": {
                        "choose": {"card": "me.hand"},
                        "require": {"ok": "fine(card)"},
                        "do": "keep turn",
                    }
                }
            }
        },
    }
    state = small(rules, ["set count to seven // zero"])
    counts = [0] * len(state.game.program.rules)
    state.count_rules(counts)
    list(state.apply("lay 2C"))
    state.why_not("lay 4H")
    with pytest.raises(rulekit.RuleError):
        state.apply("go")
    named = dict(zip([rule.name for rule in state.game.program.rules], counts, strict=True))
    assert named == {"go": 0, "lay": 1, "yes": 2, "no": 1}


def test_samples_deal_unseen_cards_evenly_and_keep_what_is_known():
    view = small(known={2: {"hand.0": ["JC"]}}).view(2)
    hands = [view.sample(seed).position()["zones"]["hand.0"] for seed in range(900)]
    assert all("JC" in hand for hand in hands)
    # Three of the nine unseen cards are in the hand: 300 each, give or take 14.
    counts = Counter(card for hand in hands for card in hand)
    assert all(245 < counts[card] < 355 for card in ["2C", "2S", "3H", "3S", "4S", "JS", "joker"])


def test_a_sample_draws_hidden_vars_from_their_types():
    hidden = {"seen_by": "nobody"}
    declared = {"bid": {"start": 1, "min": 1, "max": 3} | hidden, "wide": {"start": 5} | hidden}
    view = small({"vars": declared}, vars={"wide": 8}).view(0)
    samples = [view.sample(seed).position()["vars"] for seed in range(40)]
    assert "bid" not in view.vars
    assert {(each["bid"], each["wide"]) for each in samples} == {(1, 5), (2, 5), (3, 5)}


def test_a_secret_score_shows_only_at_the_end():
    state = small({"ending": {"score": "sum(order(c.rank) for c in player.hand)"}}, ["end game"])
    assert state.view(0).scores is None and state.scores == [7, 5, 2, 0]
    state.apply("go")
    assert state.view(0).scores == state.view(0).sample(1).scores == [7, 5, 2, 0]


def test_threads_share_a_game():
    game = rulekit.load("shiesta")

    def last_view(seed):
        *_, state = states_of(game, seed, limit=60)
        return state.view(0), state.why_not("play 4 1")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(last_view, range(8))) == [last_view(seed) for seed in range(8)]


def test_a_long_line_of_copies_catches_up():
    state = small()
    for _ in range(3_000):
        state.apply(state.moves()[0])
        state = state.copy()
    assert state.view(0).moves_made == 3_000
