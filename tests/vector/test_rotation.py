"""Rotating, scaling and clipping."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from rulekit import IllegalMove
from rulekit.adapters.pettingzoo import CardEnv
from rulekit.program.types import NONE, Kind
from rulekit.vector import VectorEncoder, VectorEnv
from rulekit.vector.encoding import Encoder
from tests.support.games import load_text
from tests.support.pauses import KITCHEN

# Every seat is like every other, and seats and teams occur wherever they can.
ROUND_TABLE = """
rulekit: 1
players: 6
teams: 3
ranks: [1, 2, 3, 4]
suits: [cups, swords]
deck: {pack: {copies: 3}}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  rows: {per: [2, player], seen_by: all}
  won: {per: [team, suit], seen_by: team, sorted: true}
deal: {from: stock, each_player: {hand: 3}}
vars:
  rival: {per: player, type: player}
  favoured: {per: team, type: team}
  debt: {per: [player, team], start: 0}
  mood: {start: 0, min: -8, max: 4}
  laid_by: {per: card, type: player, keep: true}
  hunch: {per: card, start: 0, seen_by: owner, keep: true}
phases:
  play:
    actions:
      name:
        choose: {who: list(p for p in players if p != me), side: teams}
        do:
          - set me.rival to who
          - set favoured[me.team] to side
          - add 5 to debt[who][side]
          - set mood to -2
      lay:
        choose: {card: me.hand, row: "[rows[0][me], rows[1][next]]"}
        do:
          - set card.laid_by to me
          - set card.hunch to 1
          - move card to row face down
      flash:
        choose: {card: me.hand}
        do: turn card face up
      toss:
        choose: {card: me.hand}
        do: move card to rows[0][me]
      bank:
        choose: {card: me.hand}
        do: move card to won[me.team][card.suit]
ending: {score: size(player.hand), max_moves: 20}
"""


@pytest.fixture(scope="module")
def round_table():
    return load_text(ROUND_TABLE)


def reseated(state):
    """The state's snapshot, with everyone moved round until the player sits in seat 0."""
    program, old, origin = state.game.program, state.snapshot(), state.player
    counts = {Kind.PLAYER: program.players, Kind.TEAM: program.teams}

    def moved(kind, value):
        return (value - origin) % counts[kind] if kind in counts and value != NONE else value

    def numbers(items):
        at = {(item.family.name, item.subscripts): number for number, item in enumerate(items)}
        kinds = ([dimension.kind for dimension in item.family.dimensions] for item in items)
        return [
            at[item.family.name, tuple(map(moved, each, item.subscripts))]
            for item, each in zip(items, kinds, strict=True)
        ]

    zones, new = numbers(program.zones), state.snapshot()
    for zone, cards in zip(zones, old.zones, strict=True):
        new.zones[zone] = cards
    for number, cell, value in zip(numbers(program.cells), program.cells, old.cells, strict=False):
        new.cells[number] = moved(cell.family.type.kind, value)
    kinds = cycle(column.family.type.kind for column in program.card_vars.columns)
    new.card_vars = [*map(moved, kinds, old.card_vars)]
    for seat, known in enumerate(old.known):
        among = {zones[zone]: faces for zone, faces in known.among.items()}
        new.known[moved(Kind.PLAYER, seat)] = replace(known, among=among)
    new.player = 0
    return new


def played(game, steps, **settings):
    """Each step of one game of a VectorEnv, with the state that its actions lead to."""
    env = VectorEnv(game, 1, seed=2, **settings)
    step = env.reset()
    state = game.new(step.seed[0])
    for _ in range(steps):
        yield env, step, state
        (action,) = env.random_actions()
        state.apply(game.move(env.encoder.move_id(action, state.player)))
        step = env.step([action])
        state = game.new(step.seed[0]) if state.over else state


def test_a_seat_observes_and_acts_as_if_it_sat_in_seat_0(round_table):
    plain, used = Encoder(round_table), 0
    for env, step, state in played(round_table, 45, rotate=True):
        view = round_table.resume(reseated(state)).view(0)
        assert step.player[0] == state.player
        assert np.array_equal(step.observation[0], plain.encode(view))
        assert np.flatnonzero(step.mask[0]).tolist() == [move.id for move in view.moves()]
        assert np.array_equal(step.observation[0], env.encoder.encode(state.view(state.player)))
        assert np.array_equal(step.mask[0], env.encoder.mask(state.view(state.player)))
        used += abs(step.observation[0])
    for name in ("zones.hand.face_up", "zones.rows.face_down", "places.vars.laid_by", "vars.rival"):
        assert plain.split(used)[name].any()


def test_the_state_for_a_critic_has_face_down_cards_and_hidden_vars(round_table):
    env = CardEnv(round_table)
    env.reset(options={"position": {"zones": {"hand.0": ["1S"]}, "rest": "stock"}})
    env.step(round_table.parse_move("lay 1S rows.0.0").id)
    seen, whole = map(env.encoder.split, (env.observe("player_1")["observation"], env.state()))
    assert (seen["places.card"].sum(), whole["places.card"].sum()) == (0, 24)
    assert (seen["places.vars.hunch"].sum(), whole["places.vars.hunch"].sum()) == (0, 1)


def assert_rotates_and_scales(game):
    """test_stepping.py's sweep calls this, so that each game is compiled only once."""
    plain, turned = Encoder(game), VectorEncoder(game, rotate=True)
    for env, step, state in played(game, 25, rotate=True, scale=True, clip=50):
        view = state.view(state.player)
        assert np.array_equal(step.observation[0], env.encoder.encode(view))
        assert np.array_equal(step.mask[0], env.encoder.mask(view))
        low, high = env.encoder.bounds()
        assert ((low >= -1) & (low <= step.observation) & (step.observation <= high)).all()
        assert (high <= 1).all()
        seen = game.interpreter.view(game.tables.layout.pack(reseated(state)), 0)
        expected = plain.split(np.frombuffer(game.from_views.tensor(seen), np.float32))
        for block, values in turned.split(turned.encode(view)).items():
            if block.startswith(("zones.", "vars.", "places.")):
                assert np.array_equal(values, expected[block]), block


def test_a_question_rotates():
    game = load_text(KITCHEN)
    state = game.new(1)
    state.apply("bid 1")
    encoder = VectorEncoder(game, rotate=True)
    blocks = encoder.split(encoder.encode(state.view(1)))
    assert {name: blocks[name].tolist() for name in ("seat", "player", "mover", "asked")} == {
        "seat": [1, 0, 0],
        "player": [1, 0, 0],
        "mover": [0, 0, 1],
        "asked": [2, 3, 1],
    }


def test_a_choice_among_only_some_seats_is_not_rotated():
    others, first_two = "list(p for p in players if p != me)", '"[players[0], players[1]]"'
    game = load_text(ROUND_TABLE.replace(others, first_two))
    encoder = VectorEncoder(game, rotate=True)
    assert str(game.move(encoder.move_id(game.parse_move("name 1 0").id, 2))) == "name 1 2"


def test_an_illegal_rotated_action_is_named_as_the_move_that_it_is(round_table):
    env = VectorEnv(
        round_table, 1, seed=1, opponents=["random", None] + ["random"] * 4, rotate=True
    )
    env.reset()
    for action, text in ((round_table.parse_move("name 0 0").id, "name 1 1"), (-1, "-1")):
        with pytest.raises(IllegalMove, match=f"`{text}` is not legal"):
            env.step([action])


@pytest.mark.parametrize(
    ("settings", "debt", "most"),
    [({"scale": True}, 5, np.inf), ({"scale": True, "clip": 10}, 0.5, 1), ({"clip": 2}, 2, 2)],
)
def test_scaling_divides_by_the_bounds(round_table, settings, debt, most):
    hands = {"hand.0": ["1C", "1C", "2S"], "hand.1": ["3C"]}
    state = round_table.new(1, {"zones": hands, "rest": "stock"})
    state.apply("name 1 2")
    encoder = VectorEncoder(round_table, **settings)
    blocks = encoder.split(encoder.encode(state.view(0)))
    assert blocks["vars.debt"].max() == debt
    assert encoder.split(encoder.bounds()[1])["vars.debt"].max() == most
    found = [blocks[name].flat[0] for name in ("zones.hand.cards", "zones.hand.size", "vars.mood")]
    assert found == pytest.approx([2 / 3, 3 / 24, -2 / 8] if "scale" in settings else [2, 3, -2])
