"""Files of the first release may use the words of pauses and sets as their own names."""

import random
import re

import pytest

from tests.support.games import load_text

WORDS = ["ask", "invite", "later", "others", "mover", "together", "some", "decline", "answers"]
GAME = """
rulekit: 1
players: 3
options:
  OPTION: {default: 2, min: 1, max: 3}
ranks: [1, 2, 3, 4]
suits: [hearts, SUIT]
deck: {pack: {copies: 2}}
zones:
  stock: {seen_by: nobody}
  ZONE: {seen_by: all}
  OWN_ZONE: {per: player, seen_by: owner}
deal: {from: stock, each_player: {OWN_ZONE: 4}}
vars:
  VAR: {start: 0}
  OWN_VAR: {per: player, start: 0}
  mood: {type: [calm, CHOICE], start: calm}
define:
  DEFINITION: next
  FUNCTION(ARGUMENT): order(ARGUMENT.rank) + OPTION
procedures:
  PROCEDURE:
    - let LOCAL = size(ZONE)
    - add LOCAL to VAR
    - for: ITEM in players
      do: add 1 to ITEM.OWN_VAR
effects:
  EFFECT:
    after: PHASE.ACTION
    when: ZONE.top.suit == SUIT
    do:
      - set mood to CHOICE
      - give turn to DEFINITION
      - goto PHASE
phases:
  PHASE:
    actions:
      ACTION:
        choose:
          PARAMETER: me.OWN_ZONE
        say: "{me} lays {PARAMETER} for {DEFINITION}"
        do:
          - show PARAMETER to DEFINITION
          - move PARAMETER to ZONE
          - add FUNCTION(PARAMETER) to me.OWN_VAR
          - run PROCEDURE
ending:
  when: not stock or size(ZONE) > 5
  score: player.OWN_VAR + VAR + (1 if mood == CHOICE else 0)
"""
# Longest first, since one may be part of another.
PLACES = sorted(set(re.findall(r"[A-Z_]{3,}", GAME)), key=lambda place: (-len(place), place))


def played(names):
    text = GAME
    for place in PLACES:
        text = text.replace(place, names.get(place, f"z_{place.lower()}"))
    state, chance, ids = load_text(text).new(1), random.Random(1), []
    while not state.over:
        move = chance.choice(state.moves())
        ids.append((move.id, [event.kind for event in state.apply(move)]))
    return ids, state.scores


@pytest.mark.parametrize("shift", range(len(PLACES)))
def test_each_word_in_each_place_means_what_any_other_name_would(shift):
    places = PLACES[shift:] + PLACES[:shift]
    assert played(dict(zip(places, WORDS, strict=False))) == played({})
