"""All that a seat is sent is the same in two games that differ only in cards it has not seen."""

import random
from contextlib import ExitStack

import pytest

import rulekit
from rulekit.game import Events
from rulekit.live import whole_move
from rulekit.resources import bundled_games
from rulekit.table.match import Match
from rulekit.testing.knowledge_bounds import KnowledgeBounds
from rulekit.testing.twin_states import Entitlement
from tests.support.live import Guest, room_for, run_simulated
from tests.support.table import serving, store_table
from tests.support.twins import every_hand, in_sight, plant_in_views

LENGTH = 14


def experience(game, seed, position, moves):
    """What the declared visibility may show to seat 0; None if the moves are not a game."""
    state = game.new(seed, position)
    state.be_patient()
    seen = [in_sight([], state, 0)]
    for move in moves:
        if state.why_not(move):
            return None
        events = state.apply(move)
        public = {key: state.position()[key] for key in ("player", "phase", "over")}
        seen += [in_sight(events, state, 0), public, [public_part(e, game) for e in events]]
    return seen


def public_part(event, game):
    """An event without the faces, which count only where they are in sight."""
    if event.kind in ("move", "show"):
        return event.to_json() | {"cards": len(event.cards)}
    if event.kind in ("action", "choose"):
        # Without suits a rank is written as a face is, and naming one is no secret.
        chosen = (p for a in game.program.actions if a.name == event.action for p in a.parameters)
        by_face = any(parameter.mode == "face" for parameter in chosen)
        faces = {face.text for face in game.program.deck.faces if by_face}
        return event.action, [text for text in event.arguments if text not in faces]
    return event.kind if event.kind == "say" else event


def twins(game):
    """Two (seed, position, moves) that seat 0 cannot tell apart, with other cards and seeds."""
    chance, state, moves = random.Random(1), game.new(seed=1), []
    position = {key: value for key, value in state.position().items() if key != "known"}
    state, reseeded = game.new(1, position), game.new(2, position)
    state.be_patient()
    reseeded.be_patient()
    hidden = [
        (name, index)
        for name, zone in Entitlement(state, 0, KnowledgeBounds(state)).zones.items()
        for index, card in enumerate(zone.cards)
        if card is None
    ]
    while len(moves) < LENGTH:
        move = whole_move(state, state.player, lambda now: chance.choice(now.moves()))
        state.apply(move)
        reseeded.apply(move)
        if state.over or state.position() != reseeded.position():
            break
        moves.append(str(move))
    wanted, other, other_moves = experience(game, 1, position, moves), position, moves
    for _ in range(41):
        zones = {name: list(cards) for name, cards in other["zones"].items()}
        a, i = chance.choice(hidden)
        unlike = [(b, j) for b, j in hidden if zones[b][j] != zones[a][i]]
        b, j = chance.choice(unlike or hidden)
        zones[a][i], zones[b][j] = zones[b][j], zones[a][i]
        swap = {zones[a][i]: zones[b][j], zones[b][j]: zones[a][i]}
        swapped = [" ".join(swap.get(word, word) for word in move.split()) for move in other_moves]
        # A move that names one of these faces may mean a twin that stayed where it was.
        for tried in [swapped, *[other_moves] * (swapped != other_moves)]:
            if experience(game, 2, {**other, "zones": zones}, tried) == wanted:
                other, other_moves = {**other, "zones": zones}, tried
                break
    # Where all unseen cards are in one hand, only the seed is a secret.
    if len({name for name, _ in hidden}) > 1:
        assert game.new(2, other).position()["zones"] != position["zones"]
    return (1, position, moves), (2, other, other_moves)


def record(folder, game, seed, position, moves, thorough=False):
    """Every byte that seat 0 gets, with a reconnection. If `thorough`, with hints and a restart."""
    store_table(folder, game, seed, position)
    heard, half = [], len(moves) // 2
    for part in (moves[:half], moves[half:]) if thorough else (moves,):
        with serving(folder) as site, ExitStack() as stack:
            players = [stack.enter_context(site.sit(f"seat-{n}")) for n in range(game.players)]
            watcher = players[0]
            for move in part:
                if watcher.frame["gestures"]:
                    ask_about_everything(watcher, thorough)
                players[watcher.frame["view"]["player"]].send("move", move=move)
                for player in players:
                    player.until("frame")
            with site.sit("seat-0") as again:
                heard += watcher.heard + again.heard
            for path in ("", "/rules", "/saved", "/replay/0", "/games"):
                heard.append(site.http.get(f"/api/seats/seat-0{path}").text)
    return heard


async def record_paused(folder, game, seed, position, moves):
    """The same where moves can pause. No time passes, so the moves are made for the seats."""
    match = store_table(folder, game, seed, position)
    watcher = await Guest(room_for(match), 0).join()
    for move in moves:
        for name, zone in watcher.last("frame")["view"]["zones"].items():
            card = f"c:{zone['size'] - 1}:{name}"
            await watcher.send("why", card=card, zone=None)
            await watcher.send("set", cards=[card])
        await watcher.table._play(match, match.state.player, move)
    return (await watcher.join()).heard


def ask_about_everything(player, hints):
    for name, zone in player.frame["view"]["zones"].items():
        if zone["size"]:
            player.send("why", card=f"c:{zone['size'] - 1}:{name}", zone=None)
            player.until("refusal")
    player.move("no such move")
    if hints and player.frame["at"] < 2:
        player.send("hint")
        player.until("hint")


@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.sampled
def test_what_a_seat_is_sent_does_not_depend_on_unseen_cards(tmp_path, monkeypatch, name):
    game = rulekit.load(name)
    one, other = twins(game)
    if game.program.pauses:
        heard = [
            run_simulated(monkeypatch, record_paused(tmp_path, game, *t)) for t in (one, other)
        ]
        assert heard[0] == heard[1]
        return
    thorough = name in ("shiesta", "cquence-teams")
    assert record(tmp_path / "one", game, *one, thorough) == record(
        tmp_path / "other", game, *other, thorough
    )


@pytest.mark.parametrize(
    "plant",
    [
        lambda patch: patch.setattr(Events, "seen_by", lambda events, seat: list(events)),
        lambda patch: patch.setattr(Match, "require_over", lambda _: None),
        lambda patch: plant_in_views(patch, every_hand),
    ],
    ids=["unmasked events", "early download", "every hand"],
)
def test_the_comparison_notices_a_leak(tmp_path, monkeypatch, plant):
    plant(monkeypatch)
    game = rulekit.load("hearts")
    one, other = twins(game)
    assert record(tmp_path / "one", game, *one) != record(tmp_path / "other", game, *other)
