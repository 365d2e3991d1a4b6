"""What one seat sees and remembers of a state. It copies out what is seen, and blanks nothing."""

from contextlib import suppress
from dataclasses import replace

from rulekit.engine.layout import bit_set
from rulekit.engine.questions import open_question
from rulekit.engine.tables import Tables
from rulekit.engine.view_layout import (
    FACE_STEP,
    OUT_OF_SIGHT,
    PLACE_STEP,
    TURNED_DOWN,
    TURNED_UP,
    Header,
)
from rulekit.errors import RuleError
from rulekit.interpreter.flow import Referee
from rulekit.interpreter.knowledge import Observer
from rulekit.program.snapshot import Snapshot

_MARKS = {None: 0, True: TURNED_UP, False: TURNED_DOWN}


def view_block(tables: Tables, state: Snapshot, seat: int) -> bytes:
    scores, player = state.scores, state.player
    if question := open_question(tables.program, state.cells):
        assert tables.program.pauses
        may_answer = state.cells[tables.program.pauses.control.pending[seat]]
        # Who is first to answer may be a secret, so nothing in a view depends on it.
        state, player = (
            replace(state, player=question.mover),
            seat if may_answer else question.players[0],
        )
    if not state.status and tables.program.ending.public_score:
        # A score may make sense only at the end.
        with suppress(RuleError):
            scores = Referee(tables, state).scores()
    header = Header(
        status=state.status,
        phase=state.phase,
        player=-1 if state.status else player,
        direction=state.direction,
        turns=state.turns,
        moves_made=state.moves_made,
        seat=seat,
        has_scores=bool(scores),
        winners=bit_set(state.winners),
    )
    seen = zip(state.cells, tables.visibility.cells, strict=False)
    cells = [value if watchers >> seat & 1 else 0 for value, watchers in seen]
    cells += _hidden_cells(tables, state, seat)
    observer, numbers = Observer(tables, state, seat), range(len(state.zones))
    zones, rows = list(map(observer.seen_zone, numbers)), _card_vars(tables, state, seat)
    held = map(observer.in_view_order, numbers if state.turned else ())
    turned = [_MARKS[state.turned.get(card)] for cards in held for card in cards]
    return tables.view_layout.pack(
        header, scores, state.payoffs, cells, zones, state.notes, rows, turned
    )


def _card_vars(tables: Tables, state: Snapshot, seat: int) -> list[int]:
    """A row for each place. Where the order follows unseen faces, the rows are sorted instead."""
    table, shown = tables.program.card_vars, list[int]()
    for zone in range(len(state.zones) if table else 0):
        cards = Observer(tables, state, seat).in_view_order(zone)
        rows = [table.masked(table.row(state.card_vars, card), zone, seat) for card in cards]
        if tables.program.zones[zone].family.sorted and ~tables.visibility.zones[zone] >> seat & 1:
            unseen = sum(card not in state.turned for card in cards)
            rows[:unseen] = sorted(rows[:unseen])
        shown += (value for row in rows for value in row)
    return shown


def _hidden_cells(tables: Tables, state: Snapshot, seat: int) -> list[int]:
    """What the seat may know of a move that is under way, as `HiddenCell` says."""
    program, visibility, shown = tables.program, tables.visibility, []
    for cell, value in zip(program.hidden_cells, state.cells[len(program.cells) :], strict=True):
        watchers = cell.watchers if cell.watchers_at is None else state.cells[cell.watchers_at]
        watches = bool(watchers >> seat & 1)
        if not (value and (watches or cell.card == "located")):
            value = 0
        elif cell.card:
            card, names_face = value - 1, watches and cell.names_face
            zone = state.zone_of(card)
            value = OUT_OF_SIGHT
            remembered = not names_face or card in state.known[seat].places
            if visibility.zones[zone] >> seat & 1 or (zone in cell.followed_in and remembered):
                value = 1 + zone + state.zones[zone].index(card) * PLACE_STEP
            elif program.turns_cards and card in (
                seen := Observer(tables, state, seat).in_sight(zone)
            ):
                row = seen if program.zones[zone].family.sorted else state.zones[zone]
                value = 1 + zone + row.index(card) * PLACE_STEP
            value += names_face * (program.deck.cards[card] + 1) * FACE_STEP
        shown.append(value)
    return shown
