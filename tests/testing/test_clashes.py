"""`rulekit test` on a stack of house rules."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

import rulekit
from rulekit.cli import main
from rulekit.testing import assert_passes, run
from rulekit.testing.clashes import find_clashes

CLIMB = """
players: {min: 2, max: 3}
options:
  mercy: {default: false}
ranks: [1, 2, 3, 4]
suits: [hearts, spades]
zones:
  draw: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
deal:
  from: draw
  each_player: {hand: 2}
vars:
  points: {per: player, start: 0}
define:
  top: pile.top
rules:
  fits(card):
    higher: {is: card.rank > top.rank}
    lead: {when: not top, is: true}
phases:
  main:
    actions:
      play:
        choose: {card: me.hand}
        require: {fits: fits(card)}
        do: move card to pile
      take: {last_resort: not mercy, when: pile, do: move pile to me.hand}
ending:
  when: any(not p.hand for p in players)
  score: player.points
  max_moves: 40
examples:
  a 2 does not cover a 3:
    given: {zones: {pile: [3H], hand.0: [2H, 4H], hand.1: [1H]}, rest: draw}
    moves_are: [play 4H]
  four cards are left: {expect: size(draw) == 4}
"""
GLASS = """
define:
  top: last(c for c in pile if c.rank != 1)
examples:
  a 1 is glass:
    given: {zones: {pile: [3H, 1H], hand.0: [2H, 4H], hand.1: [1S]}, rest: draw}
    moves_are: [play 4H]
"""
# It reads the pile itself, and so never sees through glass.
EQUAL = """
vars:
  spare: {start: 0}
rules:
  fits:
    higher:
      about: A card is at least as high as the top card.
      is: card.rank >= pile.top.rank
invariants:
  unspent: spare == 0
"""
WILD = "rules: {fits: {wild: {about: A 2 goes on any card., when: card.rank == 2, is: true}}}"
WALL = "rules: {fits: {wall: {about: Nothing covers a 4., when: top.rank == 4, is: false}}}"
JOKERS = "deck: {pack: {}, jokers: {ranks: [joker], suits: none, copies: 2}}"


def write(name, text="", extends="climb"):
    parents = ", ".join(f"./{parent}.yaml" for parent in extends.split())
    head = f"rulekit: 1\nextends: [{parents}]\n" if parents else "rulekit: 1\n"
    Path(f"{name}.yaml").write_text(head + dedent(text), encoding="utf-8")
    return f"{name}.yaml"


def stack(text="", **house_rules):
    for name, rules in house_rules.items():
        write(name, rules)
    return write("stack", text, " ".join(house_rules))


def found(file, *variants):
    return find_clashes(rulekit.load(file, variants=variants), effort=1_500)


def named(clashes):
    return [(clash.name, *clash.rules) for clash in clashes]


def line(diagnostic):
    return diagnostic.span.source.line(diagnostic.line).strip()


@pytest.fixture(autouse=True)
def _climb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("climb", CLIMB, extends="")


def test_a_broken_example_names_both_rules_and_the_line_that_overrides():
    [clash] = found(stack(glass=GLASS, equal=EQUAL, jokers=JOKERS)).clashes
    assert (clash.kind, clash.name, clash.rules) == ("example", "a 1 is glass", ("glass", "equal"))
    assert line(clash.diagnostic) == "is: card.rank >= pile.top.rank"
    assert clash.diagnostic.notes[0].span.file == "glass.yaml"


def test_a_clash_fails_only_a_strict_test(capsys):
    call = ["test", "climb.yaml", "--with", write("glass", GLASS), "--with", write("equal", EQUAL)]
    assert main([*call, "--games", "0"]) == 0
    assert capsys.readouterr().out.endswith(": ok, but 1 clash\n")
    assert main([*call, "--games", "0", "--strict", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    [clash] = result["clashes"]
    assert (result["ok"], result["failures"], result["examples"]) == (False, [], 1)
    assert (clash["rules"], clash["file"], clash["line"]) == (["glass", "equal"], "equal.yaml", 10)
    file = write("both", extends="glass equal")
    assert len(assert_passes(file, games=0).clashes) == 1
    with pytest.raises(AssertionError, match="`equal` clashes with `glass`"):
        assert_passes(file, games=0, strict=True)


def test_the_stacking_file_accepts_a_clash_by_name():
    file = stack("clashes: {a 1 is glass: No glass here.}", glass=GLASS, equal=EQUAL)
    report = assert_passes(file, games=0, strict=True)
    assert not report.warnings and "glass with equal: No glass here." in str(report)


def test_a_house_rule_accepts_a_clash_only_with_the_rule_that_it_names():
    write("glass", GLASS + "clashes: {a 1 is glass: {with: equal, about: No glass here.}}")
    assert not found("glass.yaml").warnings
    report = found("glass.yaml", write("equal", EQUAL), write("wild", WILD))
    assert named(report.accepted) == [("a 1 is glass", "glass", "equal")]
    assert named(report.clashes) == [("a 1 is glass", "glass", "wild")]


def test_what_it_says_to_write_accepts_the_clash():
    files = write("glass", GLASS.replace("a 1 is glass", '"a 1: glass, #1"')), write("equal", EQUAL)
    where, entry = found(*files).clashes[0].story
    file = Path(where.split()[-1].removesuffix(":"))
    file.write_text(f"{file.read_text('utf-8')}clashes:\n{entry}", encoding="utf-8")
    assert (found(*files).clashes, len(found(*files).accepted)) == ((), 1)


def test_an_acceptance_that_names_nothing_is_pointed_at():
    report = found(stack("clashes: {a 1 is glas: No.}", glass=GLASS, equal=EQUAL))
    [warning] = report.warnings
    assert (warning.file, warning.hint) == ("stack.yaml", "did you mean `a 1 is glass`?")
    assert report.clashes
    assert found(stack("clashes: {a 1 is glass: No.}", glass=GLASS, jokers=JOKERS)).warnings


def test_the_stacking_files_own_line_may_be_the_one_that_overrides():
    [clash] = found(stack("define: {top: pile.top}", glass=GLASS, jokers=JOKERS)).clashes
    assert (clash.rules, clash.diagnostic.file) == (("glass", "stack"), "stack.yaml")


def test_two_rules_may_break_an_example_only_together():
    bonus = "effects: {NAME: {after: play, do: add 1 to me.points}}"
    calm = "examples: {calm: {play: [], expect: all(p.points < 2 for p in players)}}"
    given = "given: {zones: {hand.0: [1H, 2H], hand.1: [3H]}, rest: draw}, play: [play 1H]"
    rules = {name: bonus.replace("NAME", name) for name in ("one", "two")}
    report = found(stack(calm=calm.replace("play: []", given), jokers=JOKERS, **rules))
    assert named(report.clashes) == [("calm", "calm", "one", "two")]


def test_an_example_that_fails_on_its_own_is_a_warning_and_no_clash():
    report = found(stack(glass=GLASS.replace("[play 4H]", "[play 2H]"), jokers=JOKERS))
    assert ([each.code for each in report.warnings], report.clashes) == (["broken-example"], ())


POSITION = "given: {zones: {hand.0: [1H, 3H], pile: [2H], hand.1: [4H, 4S], draw: [1S, 2S, 3S]}}"
SLAP = """
answers: {slap: {do: add 1 to me.points}}
effects: {slapping: {after: play, do: invite others to slap}}
"""


@pytest.mark.parametrize(
    ("example", "sibling"),
    [
        (f"{POSITION}, play: [play 3H]", JOKERS),
        (f"{POSITION}, play: [play 3H]", "cards: {joker: {copies: 2}}"),
        ("expect: size(draw) == 4", JOKERS),
        ("expect: size(draw) == 4", "players: {default: 3}"),
        ("seed: 1, moves_are: [MOVES]", "deal: {each_player: {hand: 3}}"),
        (f"{POSITION}, play: [play 3H, play 4H], expect: size(pile) == 3", SLAP),
        (
            f"{POSITION}, refused: {{play 1H: higher}}",
            "rules: {fits: {never: {when: card.rank == 1, is: false}}}",
        ),
    ],
)
def test_what_merely_gets_in_an_examples_way_is_no_clash(example, sibling):
    moves = ", ".join(map(str, rulekit.load("climb.yaml").new(1).moves()))
    file = stack(own=f"examples: {{it: {{{example.replace('MOVES', moves)}}}}}", sibling=sibling)
    assert (found(file).clashes, found(file).held) == ((), 1)


def test_an_example_that_cannot_be_set_up_is_said_to_be_left_out():
    own = "examples: {two: {players: 2}, tops: {players: 3, expect: not top}, three: {players: 3}}"
    rows = "rules: {fits: {higher: {is: true}, lead: remove}}"
    report = found(stack(own=own, other=f"players: 3\ndefine: {{top: remove}}\n{rows}"))
    assert ([each.name for each in report.not_run], report.held) == (["two", "tops"], 1)
    assert not report.clashes


def test_a_single_variant_is_told_which_of_the_bases_examples_it_changes():
    report = run(write("wild", f"{WILD}\n{JOKERS}"), games=0, strict=True)
    changed = [each["name"] for each in report.to_json()["changed_examples"]]
    assert report.ok and changed == ["a 2 does not cover a 3", "four cards are left"]
    assert "a 2 does not cover a 3: more moves are legal than it lists: also `play 2H`" in str(
        report
    )
    assert len(found("climb.yaml", "wild.yaml").changed) == 2
    assert not found(write("more", WALL, extends="wild")).changed


def test_a_variant_of_a_house_rule_may_change_it():
    write("glass", GLASS)
    write("frosted", "define: {top: pile.top}", extends="glass")
    assert [each.of for each in found("frosted.yaml").changed] == ["glass"]
    assert not found("frosted.yaml", write("jokers", JOKERS)).clashes


def holds(clash, *files):
    """Whether the example that a clash prints holds when pasted on these files."""
    pasted = write("pasted", f"examples:\n{clash.example}", " ".join(files))
    return run(pasted, games=0).ok


def test_rows_that_file_names_order_clash_under_either_name():
    [clash] = found(stack(wall=WALL, wild=WILD)).clashes
    assert named([clash]) == [("wild over wall", "wall", "wild")]
    assert clash.position["zones"]["pile"][-1] in ("4H", "4S")
    assert "only because of how the files are named" in str(clash)
    assert clash.about == "“A 2 goes on any card” overrules “Nothing covers a 4”."
    renamed = found(stack("clashes: {wild over wall: Yes.}", wall=WALL, a_wild=WILD))
    assert named(renamed.clashes) == [("wall over wild", "a_wild", "wall")] and renamed.warnings
    assert holds(clash, "wall", "wild") and not holds(clash, "wall", "a_wild")


@pytest.mark.parametrize(("choice", "legal"), [(0, False), (1, True)])
def test_a_file_settles_the_order_whatever_the_names(choice, legal):
    [clash] = found(stack(wall=WALL, wild=WILD)).clashes
    settle = [text.strip() for text in clash.story if text.startswith("  rules:")][choice]
    position = {"zones": {"pile": ["4H"], "hand.0": ["2H"], "hand.1": ["1H"]}, "rest": "draw"}
    for name in ("wild", "a_wild"):
        file = stack(settle, wall=WALL, **{name: WILD})
        assert not found(file).clashes and not rulekit.validate(file)
        assert (rulekit.load(file).new(0, position).why_not("play 2H") is None) == legal


def test_a_row_that_has_its_place_among_the_bases_is_still_overruled():
    [clash] = found(stack(wall=WALL, wild=WILD.replace("when:", "before: lead, when:"))).clashes
    assert clash.name == "wall over wild" and "named" not in str(clash)


@pytest.mark.parametrize(
    "row",
    [
        "when: card.rank == 3 and top.rank == 2, is: false",
        "when: top.rank == 4, is: card.rank == 2",
        # They would differ with five cards in hand, but only four are dealt.
        "when: size(me.hand) > 4, is: false",
    ],
)
def test_rows_that_never_meet_or_that_agree_do_not_clash(row):
    assert not found(stack(other=f"rules: {{fits: {{other: {{{row}}}}}}}", wild=WILD)).clashes


def test_rows_may_meet_only_in_an_example_or_under_an_option():
    rare = "rules: {fits: {rare: {when: size(me.hand) > 4, is: false}}}\n"
    given = "{zones: {pile: [4H], hand.0: [1H, 1S, 2H, 3H, 3S], hand.1: [4S]}, rest: draw}"
    file = stack(rare=f"{rare}examples: {{big: {{given: {given}}}}}", wild=WILD)
    assert named(found(file).clashes) == [("wild over rare", "rare", "wild")]
    [clash] = found(stack(wall=WALL.replace("when:", "when: mercy and"), wild=WILD)).clashes
    assert "options: {mercy: true}" in clash.example


def test_a_third_row_that_agrees_hides_no_clash():
    twos = WILD.replace("wild:", "twos:")
    report = found(stack(a=WALL, b=twos, c=WILD))
    assert "wild over wall" in [clash.name for clash in report.clashes]


def test_effects_clash_if_their_order_matters():
    bonus = "effects: {bonus: {after: play, do: add 1 to me.points}}"
    double = "effects: {double: {after: play, when: card.rank > 2, do: add me.points to me.points}}"
    [clash] = found(stack(bonus=bonus, double=double)).clashes
    assert (clash.kind, clash.name) == ("effect", "bonus before double")
    write("a_double", double)
    assert holds(clash, "bonus", "double") and not holds(clash, "bonus", "a_double")
    assert not found(
        stack("effects: {bonus: {before: double}}", bonus=bonus, double=double)
    ).clashes
    assert not found(stack(bonus=bonus, more=bonus.replace("bonus", "more"))).clashes


def test_effects_on_arrival_clash_only_in_one_zone():
    bonus = "effects: {bonus: {arrives_in: [pile, hand], do: add 1 to me.points}}"
    double = "effects: {double: {arrives_in: pile, do: add me.points to me.points}}"
    [clash] = found(stack(bonus=bonus, double=double)).clashes
    assert (clash.kind, clash.name) == ("effect", "bonus before double")
    assert not found(stack(bonus=bonus.replace("pile, ", ""), double=double)).clashes


def test_cards_that_effects_send_different_ways_are_in_the_example():
    away = "effects: {NAME: {after: play, when: card.rank == 4, do: move pile to ZONE}}"
    rules = {"bury": "draw", "give": "next.hand"}
    rules = {name: away.replace("NAME", name).replace("ZONE", to) for name, to in rules.items()}
    [clash] = found(stack(**rules)).clashes
    write("a_give", rules["give"])
    assert "size(draw) ==" in clash.example
    assert holds(clash, "bury", "give") and not holds(clash, "bury", "a_give")


def test_exits_clash_if_they_lead_different_ways():
    leave = """
    phases:
      main: {exits: {to_NAME: {when: size(pile) == 2, goto: NAME}}}
      NAME: {actions: {rest: {do: end game}}}
    """
    rules = {name: leave.replace("NAME", name) for name in ("bar", "bed")}
    rules["bed"] = rules["bed"].replace("rest:", "sleep:")
    [clash] = found(stack(**rules)).clashes
    assert (clash.kind, clash.name) == ("exit", "to_bar over to_bed")
    assert holds(clash, "bar", "bed")


def test_a_wild_ace_clashes_with_counter_threes():
    row = "rules: {playable: {ace: {when: rank == A, is: true}}}"
    Path("aces.yaml").write_text(f"rulekit: 1\nextends: shiesta\n{row}", encoding="utf-8")
    report = find_clashes(rulekit.load("aces.yaml", variants=["counter-threes"]), effort=0)
    assert named(report.clashes) == [("counter over ace", "aces", "counter-threes")]
