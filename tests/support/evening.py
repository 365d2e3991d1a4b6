"""A game of one move each, for tests of what happens around games."""

import time
from contextlib import ExitStack, contextmanager

from tests.support.table import PATIENCE, serving

# Whoever says the highest number wins.
SHOUT = """\
rulekit: 1
name: Shout
players: {min: 2, max: 3, default: 2}
options:
  most: {default: 3, min: 0, max: 9}
require:
  room_to_shout: {about: There must be at least two numbers to say., is: most >= 2}
ranks: [1, 2, 3]
suits: [hearts]
zones:
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner}
vars:
  said: {per: player, start: 0, min: 0, max: 9}
deal: {from: pile, each_player: {hand: 1}}
phases:
  play:
    actions:
      shout:
        choose: {number: 1 .. most}
        advice: -number
        do:
          - set me.said to number
          - move me.hand to pile
ending: {when: size(pile) == 3, score: player.said}
"""


@contextmanager
def serving_shout(folder, **settings):
    (folder / "shout.yaml").write_text(SHOUT)
    with serving(folder / "tables", str(folder / "shout.yaml"), **settings) as site:
        yield site


def open_table(site, *seats):
    """The host's token. A text is a person with a link of their own."""
    wishes = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
    answer = site.http.post("/api/tables", json={"game": "shout.yaml", "seats": wishes})
    assert answer.status_code == 201, answer.text
    return answer.json()["token"]


def tokens_of(site, *names):
    with site.sit(token := open_table(site, *names)) as host:
        return [token, *(guest["token"] for guest in host.table["invitations"])]


def play(site, tokens, *numbers, again=False):
    """Plays a whole game, with `tokens` in the order of their seats."""
    with ExitStack() as stack:
        players = [stack.enter_context(site.sit(token)) for token in tokens]
        for player, number in zip(players, numbers, strict=True):
            player.moves()
            assert player.move(f"shout {number}")["type"] == "frame"
        if again:
            players[-1].send("again")
            players[-1].until("table")


def presence(player, **wanted):
    """Waits for a `present` message that has these values."""
    deadline = time.monotonic() + PATIENCE
    while not (message := player.until("present")).items() >= wanted.items():
        assert time.monotonic() < deadline, message
    return message
