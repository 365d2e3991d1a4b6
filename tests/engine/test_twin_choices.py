"""A choice by face gets the twin that the player meant, on both engines and in samples."""

import pytest

from rulekit.explain import table_lines
from rulekit.table.gestures import gestures
from rulekit.table.shown_cards import shown_cards, shown_fields
from rulekit.testing.checks import leak_to
from tests.support.agreement import Pair, engines, play_many
from tests.support.twins import Watched
from tests.support.wolves import BASE, WOUNDS, wolves

HURT = {"wolf": {"wounds": 1}}


def played(game, zones, *moves, **given):
    pair = Pair(engines(game), 0, {"zones": zones, "rest": "supply.owl", **given})
    for move in moves:
        assert pair.apply(move) is None
        pair.compare()
    return pair.state


def texts(state):
    return [str(move) for move in state.moves()]


def hands(state):
    return [state.position()["zones"].get(f"hand.{seat}", []) for seat in range(3)]


def has_no_leak(game, moves):
    watched = Watched(game, 2)
    seats = range(game.players)
    return not any(
        leak_to(seat, watched.state, watched.recall)
        for _ in watched.at_random(moves)
        for seat in seats
    )


KILL = "{choose: {card: me.field + next.field}, do: move card to grave}"
FIELDS = {"field.0": ["wolf"], "field.1": ["wolf"]}


def test_a_file_that_a_release_could_load_keeps_its_one_choice():
    game = wolves(KILL, "measures: {held: size(player.hand)}")
    assert (game.move_count, texts(game.new(0, {"zones": FIELDS}))) == (4, ["go wolf", "wait"])


def test_a_newer_file_tells_twins_of_two_zones_apart():
    more = "effects: {dies: {arrives_in: grave, do: give turn to source_owner}}"
    game = wolves(KILL, more)
    state = played(game, FIELDS, "go wolf.2")
    assert (state.player, state.position()["zones"]["field.0"]) == (1, ["wolf"])
    assert wolves(KILL.replace("me.field + ", ""), more).move_count == 4


def together(choices, more=""):
    take = f"{{choose: {{card: {choices}}}, do: move card to me.hand}}"
    return wolves("{do: ask players together to take}", f"{more}answers: {{take: {take}}}")


@pytest.mark.parametrize("choices", ["grave", '"[c for c in grave if 6 // size(grave) > 0]"'])
def test_seats_that_choose_one_face_together_get_a_twin_each(choices):
    game, takes = together(choices), ["go", *["take wolf"] * 3]
    assert hands(played(game, {"grave": ["wolf", "pit", "wolf", "wolf"]}, *takes)) == [["wolf"]] * 3
    # With no twin left, the steps run on the card that was chosen.
    assert hands(played(game, {"grave": ["wolf", "wolf"]}, *takes)) == [[], ["wolf"], ["wolf"]]


def test_choices_that_would_now_fail_are_left_alone_without_a_clash():
    more = "answers: {take: {do: move card to deck, choose: {card: %s}}}"
    choices = '"[c for c in me.hand if not deck or 1 // (size(deck) - 1) > 0]"'
    game = wolves("{do: ask players together to take}", more % choices)
    zones = {f"hand.{seat}": ["wolf"] for seat in range(3)}
    assert hands(played(game, zones, "go", *["take wolf"] * 3)) == [[]] * 3


def test_sets_that_are_chosen_together_get_twins_too():
    game = together("{from: grave, some: 2}")
    zones = {"grave": ["wolf", "pit", "wolf", "wolf", "pit", "wolf"]}
    state = played(game, zones, "go", "take wolf pit", "take wolf wolf", "take wolf pit")
    assert hands(state) == [["wolf", "pit"], ["wolf", "wolf"], ["wolf", "pit"]]


def test_a_twin_that_looked_the_same_comes_first():
    game = together("grave", WOUNDS.replace("max: 9", "max: 9, keep: true"))
    state = played(game, {"grave": ["wolf", HURT, "wolf"]}, "go", *["take wolf"] * 2, "take wolf.2")
    assert state.position()["card_vars"] == {"hand.2": {"0": {"wounds": 1}}}
    assert hands(state) == [["wolf"]] * 3
    play_many(game, 30)


def test_a_twin_that_was_not_shown_is_not_taken():
    go = '{do: ["show take_last(deck, 2)", ask others together to take]}'
    take = '{choose: {card: "known(take_last(deck, 2))"}, do: move card to me.hand}'
    game, takes = wolves(go, f"answers: {{take: {take}}}"), ["go", "take wolf", "take wolf"]
    assert hands(played(game, {"deck": ["wolf", "pit", "wolf"]}, *takes)) == [[], [], ["wolf"]]
    assert hands(played(game, {"deck": ["pit", "wolf", "wolf"]}, *takes))[1:] == [["wolf"]] * 2


def test_the_twins_of_a_shown_hand_can_each_be_chosen():
    hit = "answers: {hit(player): {choose: {card: known(player.hand)}, do: add 2 to card.wounds}}"
    game = wolves("{do: [show next.hand to me, ask me to hit(next)]}", WOUNDS + hit)
    zones = {"hand.1": ["wolf", "pit", HURT]}
    state = played(game, zones, "go")
    assert texts(state) == ["hit wolf", "hit wolf.2", "hit pit"]
    assert all(state.view(0).stand_in(seed).moves() == state.moves() for seed in range(5))
    assert shown_cards(state.view(0)) == {"hand.1": ["wolf", "pit", "wolf"]}
    steps = [each["steps"] for each in gestures(state.view(0), 0)]
    assert steps == [[[f"c:{place}:hand.1"]] for place in (0, 2, 1)]
    state = played(game, zones, "go", "hit wolf.2")
    assert state.position()["card_vars"] == {"hand.1": {"2": {"wounds": 3}}}
    assert has_no_leak(game, 8)


@pytest.mark.parametrize(("is_sorted", "unplaced"), [(False, []), (True, ["hand.1"])])
def test_a_shown_hand_gets_counters_only_where_they_can_be_put_with_faces(is_sorted, unplaced):
    hit = "answers: {hit(player): {choose: {card: known(player.hand)}}}\n"
    zones = BASE["zones"] | {"hand": BASE["zones"]["hand"] | {"sorted": is_sorted}}
    go = "{do: [show next.hand to me, ask me to hit(next)]}"
    game = wolves(go, f"{WOUNDS}{hit}zones: {zones}")
    state = game.new(0, {"zones": {"hand.1": [HURT, "pit"]}})
    state.apply("go")
    assert shown_fields(state.view(0)) == {
        "shown": {"hand.1": ["wolf", "pit"]},
        "unplaced": unplaced,
    }
    # A position has no history to say how the cards lay.
    assert shown_fields(game.new(0, state.position()).view(0))["unplaced"] == ["hand.1"]


def test_shown_twins_that_lie_face_down_are_told_apart_by_their_vars():
    go = (
        "{do: [move next.hand to next.field face down, show next.field to me, ask me to hit(next)]}"
    )
    hit = "answers: {hit(player): {choose: {card: known(player.field)}, do: add 2 to card.wounds}}"
    zones, down = {"field.1": ["wolf", "wolf", HURT]}, {"field.1": [0, 1, 2]}
    state = played(wolves(go, WOUNDS + hit), zones, "go", face_down=down)
    assert texts(state) == ["hit wolf", "hit wolf.3"]
    assert "wolf(face_down) wolf(face_down,wounds=1)" in "".join(table_lines("", state.position()))


def test_the_table_finds_the_twins_of_an_answer_with_an_argument():
    hit = "answers: {hit(player): {choose: {card: player.field}, do: add 2 to card.wounds}}"
    game = wolves("{choose: {p: others}, do: ask me to hit(p)}", WOUNDS + hit).on_engine("python")
    state = game.new(0, {"zones": {"field.2": ["wolf", HURT]}})
    state.apply("go 2")
    steps = [each["steps"] for each in gestures(state.view(0), 0)]
    assert steps == [[["c:0:field.2"]], [["c:1:field.2"]]]


def trap(between=""):
    steps = f"move card to me.field face down, {between} invite others to ok, add 1 to card.wounds"
    return wolves(f"{{choose: {{card: me.hand}}, do: [{steps}]}}", WOUNDS + "answers: {ok: {}}")


def test_a_sample_follows_a_card_that_was_seen_going_face_down():
    game = trap()
    zones, down = {"hand.0": ["pit", "wolf"], "field.0": ["pit"]}, {"field.0": [0]}
    state = played(game, zones, "go pit", face_down=down)
    for seat in range(3):
        for seed in range(4):
            sample = state.view(seat).stand_in(seed)
            assert sample.view(seat) == state.view(seat)
            sample.apply("ok", seat=1)
            assert sample.position()["card_vars"] == {"field.0": {"1": {"wounds": 1}}}
    assert has_no_leak(game, 10)


@pytest.mark.parametrize(
    "mixing",
    [
        "shuffle me.field,",
        "move sorted(me.field) to me.field face down,",
        "move me.field to next.hand, move sorted(next.hand) to me.field face down,",
    ],
)
def test_no_view_has_its_place_once_the_cards_are_mixed(mixing):
    game, views = trap(mixing).on_engine("python"), set()
    for seed, (mine, other) in enumerate([("wolf", "pit"), ("pit", "wolf")] * 8):
        zones = {"hand.0": [mine], "field.0": [other]}
        state = game.new(seed, {"zones": zones, "face_down": {"field.0": [0]}, "rest": "deck"})
        state.apply(f"go {mine}")
        views.add(state.view(2).block)
    assert len(views) == 1
