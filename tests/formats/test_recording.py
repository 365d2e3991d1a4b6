"""The bundled files still do what the released ones did. The recording is never made again."""

import json
from pathlib import Path

import pytest

from tests.support.games import bundled
from tests.support.recording import record

RELEASED = json.loads(Path(__file__).with_name("recording-1.json").read_text())["files"]


@pytest.mark.parametrize("name", RELEASED)
def test_a_bundled_file_does_what_it_did_when_released(name):
    assert record(bundled(name)) == RELEASED[name]
