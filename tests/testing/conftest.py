from textwrap import dedent

import pytest

BRINK = """\
rulekit: 1
players: {min: 2, max: 3}
options:
  limit: {default: 12, min: 6, max: 40}
  hand_size: {default: 3, min: 1, max: 6}
ranks: [1, 2, 3, 4, 5, 6]
suits: [hearts, spades]
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: all}
  hand: {per: player, seen_by: owner, sorted: true}
  taken: {per: player, seen_by: all}
deal:
  from: stock
  each_player: {hand: hand_size}
define:
  total: sum(order(c.rank) + 1 for c in pile)
phases:
  main:
    actions:
      play:
        choose:
          card: me.hand
        require:
          brink: total + order(card.rank) < limit
        do: move card to pile
      take:
        last_resort: true
        do: move pile to me.taken
ending:
  when: any(not p.hand for p in players)
  score: size(player.taken)
  winner: lowest
"""


@pytest.fixture
def house(tmp_path, monkeypatch):
    """Writes `house.yaml`, a variant of a small game, in an otherwise empty current folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "brink.yaml").write_text(BRINK, encoding="utf-8")

    def write(changes=""):
        text = f"rulekit: 1\nextends: ./brink.yaml\n{dedent(changes).lstrip()}"
        (tmp_path / "house.yaml").write_text(text, encoding="utf-8")
        return "house.yaml"

    return write
