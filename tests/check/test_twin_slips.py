"""Warnings and hints for games whose cards have twins, vars and arrivals."""

import pytest

import rulekit
from tests.support.wolves import WOUNDS, found, written


@pytest.mark.parametrize(
    ("choices", "warned"),
    [
        ("me.field + next.field", True),
        ("me.hand + grave", True),
        ("[c for p in players for c in p.field]", True),
        ("[p.field.top for p in others]", True),
        ("[grave.top, me.field.top]", True),
        ("sorted(both(next) - take(grave, 1))", True),
        ("me.hand if me.hand else me.field", False),
        ("take(next.field, 1) + take_last(next.field, 1)", False),
        ("[c for c in me.hand for p in players if p.field]", False),
        ("[pile.top for pile in supply]", False),
        ("supply[wolf] + supply[owl]", False),
        ("me.hand - grave", False),
        ("first(p.field for p in players if p.field)", False),
    ],
)
def test_a_choice_that_mixes_zones_is_warned_of(tmp_path, choices, warned):
    go = f'{{choose: {{card: "{choices}"}}, do: move card to deck}}'
    codes = [d.code for d in found(tmp_path, go, "define: {both(player): player.field + grave}")]
    assert codes == ["merged-twins"] * warned


@pytest.mark.parametrize(
    ("steps", "more", "warned"),
    [
        ("ask me to kill(card)", "answers: {kill(card): {do: move card to deck}}", True),
        ("later run kill(card)", "procedures: {kill(card): move card to deck}", True),
        ("set last to card.rank", "vars: {last: {type: rank}}", False),
        ("move supply[card.rank] to deck", "", False),
        ("move card to deck", "cards: {wolf: {}, pit: {}}\ndeal: {from: deck}", False),
        ("move card to deck", WOUNDS, False),
    ],
)
def test_only_where_it_can_matter_which_twin(tmp_path, steps, more, warned):
    go = f'{{choose: {{card: me.field + grave}}, do: "{steps}"}}'
    assert [d.code for d in found(tmp_path, go, more)] == ["merged-twins"] * warned


SET, MOVE, READ = "set card.wounds to 1", "move card to me.field", "add card.wounds to n"
VARS = """
vars:
  wounds: {per: card, start: 0}
  brand: {per: card, start: 0, keep: true}
  n: {start: 0}
answers: {ok: {}}
define: {hurt(card): card.wounds > 0}
"""


@pytest.mark.parametrize(
    ("steps", "blamed"),
    [
        (f"{SET}, {MOVE}", [SET]),
        (f"{{if: n > 0, then: {SET}}}, deal 1 from deck to grave, {MOVE}", [SET]),
        ("let all = list(me.hand), {for: c in all, do: add 1 to c.wounds}, move all to grave",
         ["add 1 to c.wounds"]),
        (f"{MOVE}, {READ}", ["card.wounds"]),
        (f"{MOVE}, {SET}, {READ}", []),
        (f"{MOVE}, add 1 to card.wounds", []),
        (f"{SET}, {READ}, {MOVE}", []),
        (f"{SET}, {{if: n > 0, then: {MOVE}}}", []),
        (f"{SET}, ask next to ok, {MOVE}", []),
        (f"{SET}, move card under me.hand", []),
        (f"set card.brand to 1, {MOVE}, add card.brand to n", []),
        (f"{MOVE}, {{for: c in me.field, do: add 1 to c.wounds}}, {READ}", []),
        (f"{MOVE}, {{for: k in 1..2, do: [{READ}, {SET}]}}", []),
        (f"{{if: hurt(card), then: skip}}, {MOVE}, {{if: hurt(card), then: skip}}", []),
    ],
)  # fmt: skip
def test_a_var_that_a_move_wipes_is_warned_of_where_it_is_certain(tmp_path, steps, blamed):
    warnings = found(tmp_path, f"{{choose: {{card: me.hand}}, do: [{steps}]}}", VARS)
    assert [d.span.text for d in warnings if d.code == "wiped-var"] == blamed
    assert all(d.severity == "warning" for d in warnings)


@pytest.mark.parametrize(
    ("effect", "warned"),
    [
        ("when: card.wounds > 0, do: skip", True),
        (f"do: {READ}", True),
        ("when: card.brand > 0, do: skip", False),
        (f"do: [{SET}, {READ}]", False),
    ],
)
def test_an_arriving_card_has_no_wounds(tmp_path, effect, warned):
    more = f"{VARS}effects: {{dies: {{arrives_in: grave, {effect}}}}}"
    codes = [d.code for d in found(tmp_path, "{do: move me.field to grave}", more)]
    assert codes == ["wiped-var"] * warned


@pytest.mark.parametrize(
    ("cards", "codes"),
    [("next.hand", []), ("next.hand.top", []), ("sorted(next.hand + deck)", ["never-told"])],
)
def test_the_source_of_one_of_several_hidden_cards_is_a_secret(tmp_path, cards, codes):
    more = """
    zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, grave: {seen_by: nobody}}
    effects: {lost: {arrives_in: grave, do: {say: "{source_owner} loses one"}}}"""
    assert [d.code for d in found(tmp_path, f"{{do: move {cards} to grave}}", more)] == codes


@pytest.mark.parametrize(
    ("go", "more", "hint"),
    [
        ("{}", "vars: {wounds: {per: cards, start: 0}}", "did you mean `card`?"),
        ("{do: give turn to grave.top.owner}", "attributes: {power: 0}", "`source_owner`"),
        (
            "{when: me.field.top.rank == pit, do: move me.hand to me.field face down}",
            "",
            "a zone that is `seen_by: owner`",
        ),
    ],
)
def test_hints(tmp_path, go, more, hint):
    (error,) = found(tmp_path, go, more)
    assert hint in error.hint


def test_hints_in_a_card_list(tmp_path):
    (tmp_path / "list.csv").write_text("name,Qty,on_play\nwolf,9,if grave: skip\n")
    path = written(tmp_path, "{}", "attributes: {on_play: {type: steps}}\ncards: list.csv")
    hints = {d.code: d.hint for d in rulekit.validate(path)}
    assert hints["unknown-column"] == "did you mean `copies`?"
    assert "put this in a procedure" in hints["unknown-step"]
