"""Every conformance case, on the interpreter. tests/wasm holds the compiler to the same."""

import pytest

from rulekit import RuleError
from tests.support.conformance import as_text, by_whom, cases
from tests.support.playthroughs import event_line, zone_line


def started(case):
    return case.game.on_engine("python").new(case.seed, case.given)


@pytest.mark.parametrize("case", cases(), ids=str)
def test_case(case):
    if case.error:
        check_error(case)
        return
    state = started(case)
    events = state.opening
    for move, seat in map(by_whom, case.play):
        events = state.apply(move, seat=seat)
    for key, wanted in case.expect.items():
        assert as_text(observe(state, events, key, wanted)) == as_text(wanted), key


def check_error(case):
    state = started(case)
    for move in case.play[:-1]:
        state.apply(move)
    before, moves = (state.snapshot(), state.position()), state.moves()
    with pytest.raises(RuleError) as raised:
        state.apply(state.game.parse_move(case.play[-1]))
    assert raised.value.diagnostic.code == case.error
    assert raised.value.diagnostic.span.text
    assert (state.snapshot(), state.position()) == before
    assert state.moves() == moves


def observe(state, events, key, wanted):
    match key:
        case "zones" | "vars":
            return {name: state.position()[key][name] for name in wanted}
        case "values":
            zones = {seat: state.view(seat).zones for seat in wanted}
            return {s: {name: zones[s][name].vars for name in wanted[s]} for s in wanted}
        case "moves":
            return [str(move) for move in state.moves()]
        case "ids":
            return [move.id for move in state.moves()]
        case "advice":
            return state.advice()
        case "scores" | "winners" | "payoffs" | "actors":
            return getattr(state, key)
        case "refused":
            seen = state.view(state.player or 0)
            assert [seen.why_not(move) for move in wanted] == [state.why_not(m) for m in wanted]
            return {move: state.why_not(move).name for move in wanted}
        case "events":
            kinds = {line.split()[0] for lines in wanted.values() for line in lines}
            return {who: told(events, who, kinds) for who in wanted}
        case "views":
            return {
                seat: {name: zone_line(state.view(seat).zones[name]) for name in zones}
                for seat, zones in wanted.items()
            }
    return state.position()[key]


def told(events, who, kinds):
    seen = events if who == "referee" else events.seen_by(None if who == "spectator" else who)
    return [event_line(event) for event in seen if event.kind in kinds]
