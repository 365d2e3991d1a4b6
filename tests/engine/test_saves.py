import json
import shutil
from pathlib import Path

import pytest

import rulekit
from rulekit import SavedGameError, resources
from rulekit.bots import play_out, seat_bots
from rulekit.saves import SavedGame

SAMPLE = Path(__file__).parent.parent / "formats" / "saved-game-1.json"


def sample():
    return json.loads(SAMPLE.read_text(encoding="utf-8"))


def test_a_saved_game_of_version_1_still_opens():
    saved = SavedGame.read(SAMPLE)
    state = saved.state()
    assert (state.finished, state.scores, state.winners) == (True, [5, 6], [1])
    assert [(after.moves_made, str(move)) for after, move, _ in saved.replay()] == list(
        enumerate(sample()["moves"], 1)
    )
    assert saved.to_json() == sample()


def test_a_saved_game_outlives_its_rule_file(tmp_path):
    rules = shutil.copy(resources.bundled_games()["shiesta"], tmp_path / "mine.yaml")
    game = rulekit.load(rules, players=3, options={"equal_ranks": True})
    state = game.new(2**64 - 1)
    moves = [move for move, _ in play_out(state, seat_bots("advised", game, 1))]
    SavedGame(game, state.seed, moves, seats=["Zoë", "b", "c"]).write(tmp_path / "jeu é.json")
    rules.write_text("ruined")
    saved = SavedGame.read(tmp_path / "jeu é.json")
    assert saved.state().position() == state.position()
    assert saved.seats[0] == "Zoë" and str(tmp_path) not in json.dumps(saved.to_json())


def test_a_game_may_be_saved_from_a_position():
    game = SavedGame.read(SAMPLE).game
    position = game.new(4).position()
    state = game.new(9, position)
    move = state.moves()[0]
    state.apply(move)
    saved = SavedGame.from_json(SavedGame(game, 9, [move], position).to_json())
    assert saved.state().position() == state.position()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_saved_by_another_editor_is_the_same_game(tmp_path, encoding):
    data = sample() | {"seed": f" {sample()['seed']} ", "players": 2.0}
    data["moves"] = [f" {move.upper()}  " for move in data["moves"]]
    text = json.dumps(data, indent="\t", sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert SavedGame.read(tmp_path / "game.json").state().scores == [5, 6]


def test_every_number_may_be_written_with_a_point(tmp_path):
    saved = SavedGame(rulekit.load("shiesta", variants=["jokers"]), 7, []).to_json()
    (tmp_path / "game.json").write_text(json.dumps(json.loads(json.dumps(saved), parse_int=float)))
    assert SavedGame.read(tmp_path / "game.json").to_json() == saved


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not a saved game"),
        ({"version": 4}, "update rulekit"),
        ({"version": 3, "names": ["Ana"]}, "`names` must list"),
        ({"seed": None}, "`seed` must be a whole number"),
        ({"seed": 1.8e19}, "`seed` must be a whole number"),
        ({"sead": 1}, "did you mean `seed`?"),
        ({"moves": "play 2C"}, "`moves` must be a list"),
        ({"moves": [3]}, "move 1 must be text"),
        ({"moves": ["dance"]}, "move 1 of the saved game, `dance`, is not legal"),
        ({"players": 9}, "do not load"),
        ({"options": {"nothing": 1}}, "do not load"),
        ({"seats": ["one"]}, "must list 2 seats"),
        ({"position": {"player": 5}}, "the saved position is wrong"),
        ({"rules": {"version": 1}}, "rules are damaged"),
    ],
)
def test_wrong_data_names_the_cause(change, words):
    with pytest.raises(SavedGameError) as raised:
        SavedGame.from_json(sample() | change).state()
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (SAMPLE.read_bytes()[:200], "line"),
        (b"rulekit: 1", "not a saved game"),
        (b"\x89PNG\r\n\xff", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"seed": 1, "seed": 2}', "`seed` is given twice"),
        (b"[]", "not a saved game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_names_itself_and_the_cause(tmp_path, content, words):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(SavedGameError, match=r"game\.json") as raised:
        SavedGame.read(tmp_path / "game.json")
    assert words in str(raised.value)


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    saved = SavedGame.read(SAMPLE)
    for path in (tmp_path, tmp_path / "no" / "game.json"):
        with pytest.raises(SavedGameError, match="cannot write"):
            saved.write(path)
        with pytest.raises(SavedGameError, match="cannot read"):
            SavedGame.read(path)
    assert list(tmp_path.iterdir()) == []
