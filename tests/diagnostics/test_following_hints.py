"""Doing what a hint says gives a file that does what its author meant."""

import shutil
from pathlib import Path

import pytest

import rulekit
from rulekit.errors import RuleFileError, SettingError
from rulekit.lsp.analysis import analyse

CASES = Path(__file__).parent / "cases"
HOUSE = "rulekit: 1\nextends: support/house.yaml\n"
HANDS = {"zones": {"hand.0": "1H 2S 4H", "hand.1": "3S 4S"}}


@pytest.fixture
def write(tmp_path):
    shutil.copytree(CASES / "support", tmp_path / "support")

    def written(text, name="ours"):
        (tmp_path / f"{name}.yaml").write_text(text)
        return tmp_path / f"{name}.yaml"

    return written


@pytest.fixture
def mended(write):
    def game(case, old, new, hinted=None):
        """The case with `old` made `new`, which the hint spells out."""
        text = (CASES / f"{case}.yaml").read_text()
        assert f"`{hinted or new}`" in rulekit.validate(write(text))[0].hint
        path = write(text.replace(old, new))
        assert old in text and rulekit.validate(path) == []
        return rulekit.load(path)

    return game


def after(game, *moves, position=HANDS):
    state = game.new(0, position)
    for move in moves:
        state.apply(move)
    return state


def zone(state, name):
    return state.position()["zones"][name]


def codes(path, variants=()):
    return [found.code for found in rulekit.validate(path, variants)]


def test_playing_again(mended):
    game = mended("unknown-step.idiom", "play again", "keep turn")
    assert (after(game, "play 4H").player, after(game, "play 1H").player) == (0, 1)


@pytest.mark.parametrize(
    ("said", "step"),
    [
        ("take another turn", "`keep turn`"),
        ("go again", "`keep turn`"),
        ("next player misses a turn", "`skip`"),
        ("change direction", "`reverse`"),
        ("pass the turn to next", "`give turn to PLAYER`"),
        ("pick up the pile", "`move CARDS to me.hand`"),
        ("take 2 cards", "`deal N from ZONE to me.hand`"),
        ("deal again", "`redeal`"),
        ("play card to pile", "`move CARDS to ZONE`"),
        ("give turn to next &&", "`and`"),
    ],
)
def test_a_phrase_is_read_whole(write, said, step):
    [found] = rulekit.validate(write(HOUSE + f"effects:\n  mine:\n    after: play\n    do: {said}"))
    assert step in found.hint


def test_a_colour(mended):
    old = "== red or card.rank != even or card.rank == joker"
    game = mended("unknown-name.card-words", old, "in [hearts]")
    assert (after(game, "play 1H").player, after(game, "play 2S").player) == (0, 1)


def test_no_zone_is_suggested_for_a_suit(write):
    text = HOUSE + "effects: {mine: {after: play, when: card.suit == pale, do: skip}}"
    assert rulekit.validate(write(text))[0].hint == "choose from `hearts`, `spades`"


def test_a_definition_given_as_an_option(mended):
    old = "options:\n  hand_size: 2"
    game = mended("duplicate-name.another-section", old, "define: {hand_size: 2}")
    assert len(zone(game.new(0), "hand.0")) == 2


def test_a_definition_made_an_option(write):
    text = HOUSE + "options: {hand_size: {default: 2, min: 1, max: 3}}\n"
    [found] = rulekit.validate(write(text))
    assert "`define: {hand_size: remove}`" in found.hint
    game = rulekit.load(write(text + "define: {hand_size: remove}"), options={"hand_size": 1})
    assert len(zone(game.new(0), "hand.0")) == 1


def test_an_option_at_the_top_level(mended):
    old = "target: 3\ndeal:\n  hand: 2\nactions:\n  wait: {do: skip}"
    assert mended("unknown-key.too-shallow", old, "options: {target: 3}").options["target"] == 3


def test_a_misspelt_option(mended):
    assert mended("unused-name.misspelt", "equal_rank", "equal_ranks").options["equal_ranks"]


def test_the_first_list_that_has_something(mended):
    game = mended("wrong-type.or-of-lists", "me.hand or pile", "me.hand if me.hand else pile")
    state = after(game, "play 1H")
    assert (zone(state, "hand.0"), zone(state, "pile")) == ([], ["1H"])


def test_an_amount_with_too_wide_a_bound(mended):
    new = "'1..min(me.chips, 60000)'"
    game = mended("too-many-moves.bounded", "1..me.chips", new, "min(..., 60000)")
    assert game.new(0).why_not("bet 50") is None and game.new(0).why_not("bet 51")


def test_a_replacement_inherits_nothing_but_its_place(mended):
    game = mended("replaced-entry.in-part", "{after", "{replace: true, after", "replace: true")
    assert after(game, "play 1H").player == 0
    assert [(each.name.text, each.about) for each in game.rules.effects][1:] == [("four", None)]


def test_a_replacement_may_inherit_the_rest(mended):
    new = "{replace: false, about: A 4 skips., after"
    game = mended("replaced-entry.in-part", "{after", new, "replace: false")
    assert (after(game, "play 1H").player, after(game, "play 4H").player) == (1, 0)


def test_a_replacement_conflicts_with_a_siblings_change(write):
    whole = write(HOUSE + "effects: {four: {replace: true, after: play, do: skip}}", "whole")
    part = write(HOUSE + "effects: {four: {about: unchanged, when: pile}}", "part")
    assert codes(whole, [part]) == ["variant-conflict"]


def test_an_about_that_still_holds(mended):
    new = "      about: unchanged\n      is:"
    game = mended("inherited-about", "      is:", new, "about: unchanged")
    assert "must be higher" in after(game, "play 1H").why_not("play 3S").text


def test_a_refusal_that_still_holds(write):
    write(HOUSE + "rules: {fits: {higher: {refusal: Too low.}}}", "told")
    row = "about: unchanged, refusal: unchanged, is: false"
    path = write(f"rulekit: 1\nextends: told.yaml\nrules: {{fits: {{higher: {{{row}}}}}}}")
    assert after(rulekit.load(path), "play 1H").why_not("play 3S").text == "Too low."


@pytest.mark.parametrize(("line", "refilled"), [("hand_size: unchanged", 3), ("hand_size: 2", 2)])
def test_one_use_of_a_definition(mended, line, refilled):
    game = mended("partly-changed", "deal:", f"define: {{{line}}}\ndeal:", "hand_size: unchanged")
    state = game.new(0)
    assert len(zone(state, "hand.0")) == 2
    state.apply(next(move for move in state.moves() if move.action == "play"))
    assert len(zone(state, "hand.0")) == refilled


def test_an_authors_own_unchanged_comes_first(write):
    game = rulekit.load(write(HOUSE + "define: {unchanged: 1, hand_size: unchanged}"))
    assert len(zone(game.new(0), "hand.0")) == 1


@pytest.mark.parametrize(
    "changes",
    [
        "effects: {four: {about: A 4 skips., do: skip}}",
        "effects: {four: {about: Fours are set aside.}}",
        "effects: {four: {do: ['move card to won[card.suit]', say: Gone, add 1 to burns]}}",
        "define: {worth: card_on_top.rank, card_on_top: pile.top}\n"
        "rules: {fits: {higher: {is: card.rank > worth or (equal_ranks and card.rank == worth)}}}",
        "deal: {each_player: {hand: hand_size - 1}}",
        "define: {fewer: hand_size - 1}\ndeal: {each_player: {hand: fewer}}",
        "deal: {each_player: {hand: 2}}\neffects: {refill: remove}",
        "phases: {play: {actions: {take: {last_resort: false, advice: 1}}}}",
        "zones: {hand: {per: player, seen_by: all}}\nvars: {burns: {start: 1}}",
    ],
)
def test_ordinary_changes_bring_no_warning(write, changes):
    assert codes(write(HOUSE + changes)) == []


def test_a_stacked_variant_is_warned_of(write):
    ours = write((CASES / "replaced-entry.yaml").read_text())
    assert codes(ours.parent / "support/house.yaml", [ours]) == ["replaced-entry"]


def places(diagnostics):
    return [(Path(d.file).name, d.line, Path(d.notes[0].span.file).name) for d in diagnostics]


def test_the_change_that_breaks_the_base_is_told_from_the_others(write):
    path = write(HOUSE + "define:\n  hand_size: 2\nvars:\n  burns: {start: false}\nplayers: 2")
    with pytest.raises(RuleFileError) as loading:
        rulekit.load(path)
    for found in rulekit.validate(path), loading.value.diagnostics, analyse(path, {}).diagnostics:
        assert places(found) == [("ours.yaml", 6, "house.yaml")]


def test_a_variant_that_breaks_its_sibling(write):
    gone = "options: {equal_ranks: remove}\nrules: {fits: {higher: remove}}"
    first = write(HOUSE + gone, "a")
    second = write(HOUSE + "effects: {mine: {after: play, when: equal_ranks, do: skip}}", "b")
    assert codes(first) == codes(second) == []
    assert places(rulekit.validate(first, [second])) == [("a.yaml", 3, "b.yaml")]


def test_a_bases_own_error_stays_in_the_base(write):
    write(HOUSE + "define: {hand_size: nonsense}", "wrong")
    [found] = rulekit.validate(write("rulekit: 1\nextends: wrong.yaml\noptions: {target: 2}"))
    assert (Path(found.file).name, found.notes) == ("wrong.yaml", ())


def test_a_short_deal_is_still_a_refused_setting(write):
    with pytest.raises(SettingError) as error:
        rulekit.load(write(HOUSE + "players: 3"))
    assert places(error.value.diagnostics) == [("ours.yaml", 3, "house.yaml")]
