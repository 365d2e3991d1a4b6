"""What backups, editors and sync tools do to a store, and rule files that share a name."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.table import serving

SAMPLE = Path(__file__).parent.parent / "formats" / "table-1.jsonl"
NAME = "5" * 24
PEOPLE = "shiesta", [None] * 3


def swap(player, times=1):
    """Shiesta's first seat may swap cards several times before anyone else moves."""
    for _ in range(times):
        move = next(move for move in player.moves() if move != "ready")
        assert player.move(move)["type"] == "frame"


def moves_made(folder, token):
    with serving(folder) as site, site.sit(token) as player:
        return player.frame["at"]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A table's token, and its file after 0, 1, 2 and 3 moves."""
    folder = tmp_path_factory.mktemp("tables")
    with serving(folder, seed=1) as site, site.sit(token := site.open(*PEOPLE)) as player:
        (path,) = folder.glob("*.jsonl")
        versions = [path.read_bytes()]
        for _ in range(3):
            swap(player)
            versions.append(path.read_bytes())
    return token, versions


@pytest.mark.parametrize(
    "name", [f"{NAME}_old", f"{NAME} (1)", f"{NAME}.sync-conflict-1", "zz", "0", "f" * 24]
)
def test_a_backup_does_not_take_over_the_links(tmp_path, history, name, caplog):
    token, versions = history
    (tmp_path / f"{NAME}.jsonl").write_bytes(versions[2])
    (backup := tmp_path / f"{name}.jsonl").write_bytes(versions[1])
    with serving(tmp_path) as site:
        with site.sit(token) as player:
            assert player.frame["at"] == 2
            swap(player)
        assert site.http.delete(f"/api/seats/{token}").status_code == 200
        assert site.http.get(f"/api/seats/{token}").status_code == 404
    assert backup.read_bytes() == versions[1]
    assert caplog.text.count(f"{backup} is left as it is: it has the same links as {NAME}") == 1


@pytest.mark.parametrize(("in_copy", "used"), [(1, f"{NAME}.jsonl"), (2, f"{NAME}_old.jsonl")])
def test_a_copy_is_used_only_if_play_went_on_in_it(tmp_path, history, in_copy, used, caplog):
    token, versions = history
    (tmp_path / f"{NAME}.jsonl").write_bytes(versions[1])
    (tmp_path / f"{NAME}_old.jsonl").write_bytes(versions[in_copy])
    assert moves_made(tmp_path, token) == in_copy
    assert f"same links as {used}" in caplog.text


def test_a_longer_copy_that_went_another_way_is_not_used(tmp_path, history):
    token, versions = history
    (tmp_path / f"{NAME}.jsonl").write_bytes(versions[0] + b'\n"ready"')
    (tmp_path / "old.jsonl").write_bytes(versions[3])
    assert moves_made(tmp_path, token) == 1


@pytest.mark.parametrize(("before", "restored"), [(2, 0), (1, 2)])
def test_a_restored_file_is_taken_up_and_the_game_in_play_is_kept(
    tmp_path, history, before, restored
):
    token, versions = history
    (path := tmp_path / f"{NAME}.jsonl").write_bytes(versions[before])
    with serving(tmp_path) as site, site.sit(token) as player:
        path.write_bytes(versions[restored])
        assert player.move("ready")["at"] == restored
        assert "was replaced" in player.until("error")["text"]
        swap(player)
    assert path.read_bytes() == versions[restored + 1]
    assert [aside.read_bytes() for aside in tmp_path.glob("*.replaced-*")] == [versions[before]]


def test_an_earlier_game_restored_before_anyone_sits_down(tmp_path, history):
    token, versions = history
    path = tmp_path / f"{NAME}.jsonl"
    path.write_bytes(versions[0].replace(b'"number": 0', b'"number": 5'))
    with serving(tmp_path) as site:
        site.http.get("/")
        path.write_bytes(versions[1])
        with site.sit(token) as player:
            player.send("again")
            assert player.until("table")["number"] == 1


@pytest.mark.parametrize("content", [b"", b"<<<<<<< ours", SAMPLE.read_bytes()], ids=range(3))
def test_what_is_not_this_table_is_never_written_over(tmp_path, history, content):
    token, versions = history
    (path := tmp_path / f"{NAME}.jsonl").write_bytes(versions[1])
    with serving(tmp_path) as site, site.sit(token) as player:
        path.write_bytes(content)
        assert "cannot be restored" in player.move("ready")["text"]
        player.send("again")
        assert "cannot be restored" in player.until("table", "error")["text"]
        assert path.read_bytes() == content
        (aside,) = tmp_path.glob("*.replaced-*")
        shutil.copy(aside, path)
        swap(player)
        path.write_bytes(content)
        site.http.delete(f"/api/seats/{token}")
    assert path.read_bytes() == content


def test_a_deleted_file_is_written_again(tmp_path, history):
    token, versions = history
    (path := tmp_path / f"{NAME}.jsonl").write_bytes(versions[1])
    with serving(tmp_path) as site, site.sit(token) as player:
        path.unlink()
        swap(player)
    assert path.read_bytes() == versions[2]


def test_a_file_that_is_put_back_or_mended_opens_without_a_restart(tmp_path, history, caplog):
    token, versions = history
    path = tmp_path / f"{NAME}.jsonl"
    with serving(tmp_path) as site:
        assert site.http.get(f"/api/seats/{token}").status_code == 404
        path.write_bytes(versions[1] + b"\noops")
        assert "cannot be restored" in site.http.get(f"/api/seats/{token}").text
        assert "damaged in line 3: Expecting value" in caplog.text
        path.write_bytes(versions[1])
        assert site.http.get(f"/api/seats/{token}").status_code == 200


def reformatted(text):
    return "\n".join(json.dumps(json.loads(line), indent=2) for line in text.split("\n")).encode()


SAVED = {
    "a-space": lambda text: f"{text}\n ".encode(),
    "blank-lines": lambda text: f"\n{text}\n".replace("\n", " \t\n\n").encode(),
    "windows": lambda text: f"{text}\n\n\x1a".replace("\n", "\r\n").encode("utf-8-sig"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: f"{text}\n".replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "reformatted": reformatted,
    "cut-short-then-saved": lambda text: f'{text}\n"swap \\"\n \n'.encode(),
}


@pytest.mark.parametrize("editor", SAVED)
def test_a_file_saved_by_an_editor_is_the_same_table(tmp_path, history, editor):
    token, versions = history
    (path := tmp_path / f"{NAME}.jsonl").write_bytes(SAVED[editor](versions[1].decode()))
    with serving(tmp_path) as site, site.sit(token) as player:
        swap(player)
        assert path.read_bytes() == versions[2]
        path.write_bytes(SAVED[editor](versions[2].decode()))
        swap(player)
    assert path.read_bytes() == versions[3]
    assert list(tmp_path.glob("*.replaced-*")) == []


def rule_file(folder, zone):
    """Kuhn poker with one more zone, by which its rules can be told."""
    folder.mkdir(exist_ok=True)
    text = f"rulekit: 1\nextends: kuhn-poker\nzones:\n  {zone}: {{seen_by: all}}\n"
    (folder / "my.yaml").write_text(text)
    return str(folder / "my.yaml")


def as_first_released(store):
    (path,) = store.glob("*.jsonl")
    header = json.loads(path.read_text())
    path.write_text(json.dumps({k: v for k, v in header.items() if k not in ("files", "over")}))


def zones_of_next_game(site, token):
    with site.sit(token) as player:
        player.send("again")
        return player.until("frame")["view"]["zones"]


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("as_house_rule", [False, True])
def test_a_table_ignores_another_file_of_the_same_name(tmp_path, first_release, as_house_rule):
    def start(name):
        path = rule_file(tmp_path / name, name)
        return serving(store, "kuhn-poker", [path]) if as_house_rule else serving(store, path)

    store = tmp_path / "tables"
    game, variants = ("kuhn-poker", ["my.yaml"]) if as_house_rule else ("my.yaml", [])
    with start("ours") as site:
        token = site.open(game, [None, None], variants=variants)
    if first_release:
        as_first_released(store)
    with start("theirs") as site:
        assert "ours" in zones_of_next_game(site, token)


@pytest.mark.parametrize("first_release", [False, True])
def test_a_table_follows_its_file_to_another_folder_and_through_edits(tmp_path, first_release):
    store = tmp_path / "tables"
    with serving(store, rule_file(tmp_path / "here", "before_edit")) as site:
        token = site.open("my.yaml", [None, None])
    if first_release:
        as_first_released(store)
    with serving(store, rule_file(tmp_path / "there", "before_edit")) as site:
        assert "before_edit" in zones_of_next_game(site, token)
    with serving(store, rule_file(tmp_path / "there", "after_edit")) as site:
        assert "after_edit" in zones_of_next_game(site, token)
