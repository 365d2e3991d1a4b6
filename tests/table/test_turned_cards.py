"""Cards that are turned, at the table and in the terminal."""

from rulekit.adapters.text import view_lines
from rulekit.cli.terminal.facing import as_it_lies
from rulekit.cli.terminal.scene import Scene
from rulekit.cli.terminal.style import Style
from rulekit.table.gestures import gestures
from rulekit.table.layout import describe_board
from tests.support.conformance import read, with_steps
from tests.support.games import bundled, load_data


def test_a_place_of_a_grid_is_clicked_to_turn_it_or_to_swap_into_it():
    state = bundled("golf").new(1)
    assert {z["columns"] for z in describe_board(state.game.program, 0)["zones"]} == {None, 3}
    flip = gestures(state.view(0), 0)[-1]
    assert (flip["move"], flip["steps"]) == ("flip 1 2", [["c:0:grid.0.1.2"]])
    assert [each["name"] for each in flip["arguments"]] == ["row", "column"]
    while state.phase == "opening":
        state.apply(state.moves()[0])
    take = gestures(state.view(0), 0)[-1]
    assert (take["steps"], take["target"]) == ([["c:0:pile"]], "z:grid.0.1.2")


def test_a_remembered_card_lies_face_down_and_a_bared_one_is_noted():
    base = read("base.yaml")
    game = load_data(
        with_steps(base["rules"], ["turn pile.top face down", "turn me.hand[0] face up"])
    )
    state = game.new(0, base["given"])
    state.apply("go")
    view, style = state.view(0), Style(game.program)
    assert view.showing()["pile"] == ["JH", "2H", None]
    zones = {zone.name: zone for zone in game.program.zones}
    drawn = {name: as_it_lies(zones[name], Scene.of(view), style) for name in ("pile", "hand.0")}
    assert drawn["pile"][0].cards == ("JH", "2H", None)
    notes = [note.plain for _, each in drawn.values() for note in each]
    assert notes == [f"[face down 2: {style.card('3C')}]", f"[all see {style.card('2C')}]"]
    assert "pile: JH 2H 3C face down [2]" in view_lines(view)
