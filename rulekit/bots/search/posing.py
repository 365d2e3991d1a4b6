"""Turning a view into a decision for the fast engine."""

from collections import Counter

from rulekit.engine.layout import pack
from rulekit.game import View
from rulekit.wasm.search import Searcher, Unseen


def pose(searcher: Searcher, view: View, seed: int) -> None:
    """The searcher gets one state that fits the view, and which of its cards are mere guesses."""
    program, machine = view.game.program, view.game.machine
    state = pack(program, view.stand_in)
    unseen = []
    for number, zone in enumerate(program.zones):
        shown = view.zones[zone.name]
        if None not in shown.cards:
            continue
        places = [place for place, text in enumerate(shown.cards) if text is None]
        if not shown.known:
            unseen.append(Unseen(number, places))
            continue
        known, unknown, unplaced = Counter(shown.known), list[int](), list[int]()
        for place in places:
            text = machine.labels.cards[state.zones[number][place]]
            (unplaced if known[text] > 0 else unknown).append(place)
            known[text] -= 1
        unseen.append(Unseen(number, unknown, unplaced))
    searcher.pose(state, unseen, seed)
