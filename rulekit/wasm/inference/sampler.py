"""Draws states that fit all that one seat has observed, from its observations and nothing else.

A first world is built forwards, a few moves at a time, with fixed seeds. So what is remembered of
that work, on the observations, is just what doing it again would give.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rulekit.engine.events import TurnBegan
from rulekit.engine.observations import VIEW_EVERY, Observation
from rulekit.engine.questions import open_question
from rulekit.engine.tables import Tables
from rulekit.engine.view_layout import UNKNOWN, Header
from rulekit.program.chance import mix
from rulekit.wasm.assembly.memory import WORD_BYTES
from rulekit.wasm.generate import witness, world
from rulekit.wasm.generate.context import Instrumentation, Unit
from rulekit.wasm.generate.witness import Item
from rulekit.wasm.inference import evidence, mixing, repair, replay
from rulekit.wasm.inference.evidence import item
from rulekit.wasm.inference.replay import Root
from rulekit.wasm.instance import Instance

# In a deal of more than twice this many moves, only the last 1 to 2 times this many count.
WINDOW = 256
# Efforts, as `world.spend` counts them. After each failure in a window, a search gets half as much.
_REPAIR_EFFORT, _MOST_HALVINGS = 1_000_000 * world.MOVE, 5
_STUDY_EFFORT = 100_000 * world.MOVE
_WALK_EFFORT = 40_000 * world.MOVE
_FEWEST_SWEEPS, _MOST_SWEEPS = 3, 48
_FURTHER_SAMPLES = 30
_PAIRS_IN_A_SWEEP, _REDRAWS_IN_A_SWEEP = 32, 2
_END, _INVARIANTS = item(Item.END), item(Item.INVARIANTS)


@dataclass(frozen=True, slots=True)
class _Fit:
    """A world that fits the observations after `root`. If `strict`, it keeps the invariants."""

    root: Observation
    world: bytes = b""
    strict: bool = True
    failures: int = 0


@dataclass(slots=True)
class _Memo:
    """A link's items of evidence, and the world that fits up to it, by the start of the window."""

    items: bytes
    fits: dict[int, _Fit] = field(default_factory=dict)


class _Exports:
    def __init__(self, unit: Unit) -> None:
        self.world, self.witness = unit.shared(world.World), unit.shared(witness.Witness)
        self.replay, self.kept = unit.shared(replay.Replay), unit.shared(repair.Kept)
        self.chain = unit.shared(mixing.Chain)
        unit.export(repair=repair.repair(unit), study=mixing.study(unit))
        unit.export(walk=mixing.walk(unit), fill_batch=mixing.fill_batch(unit))


class Sampler:
    """Use it from one thread at a time. Call `prepare`, and if that succeeds, `samples` or `batch`.

    `horizon` is then the number of the last observation that it had to leave out, or 0.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables, self._writer = tables, evidence.EvidenceWriter(tables)
        self._instance = Instance(tables.program, _Exports, Instrumentation(replaying=True))
        self._places, self._view = self._instance.exports, self._instance.view
        self._world = self._view(self._places.world.block)
        self._dice = self._view(self._places.world.dice)
        self._evidence = self._view(self._places.witness.evidence).cast("B")
        self._effort = self._view(self._places.world.effort)
        self._state = self._view(self._places.chain.state)
        self._any_move = array("i", [evidence.DIGITS, 0, 0, 0, tables.program.move_count, 1, 0])
        self._prepared: tuple[Observation | None, bytes, int] | None = None
        self._start: tuple[bytes, bytes] | None = None
        self._sweeps = self.horizon = 0
        self.is_informed = False

    @property
    def effort(self) -> int:
        """Its work so far, as `world.spend` counts it."""
        return self._effort[0]

    def prepare(self, observed: Observation | None, view: bytes, effort: int | None = None) -> bool:
        """Finds a world that fits, and learns how to move on from it. False if none was found.

        `is_informed` then says whether its samples seem to differ from the plain sampler's.
        """
        effort = min(effort or _STUDY_EFFORT, _STUDY_EFFORT)
        if (observed, view, effort) != self._prepared:
            self._prepared = self._start = None
            self._view(self._places.replay.last_view.block)[:] = view
            if fit := self._first_world(observed, view):
                self.horizon = fit.root.number
                self._study(view, effort)
            self._prepared = observed, view, effort
        return self._start is not None

    def seed(self, chance: int) -> None:
        """Puts the chain back at its first world, with its generator in this state."""
        assert self._start
        saved, self._state[:] = self._start
        self._world[: len(saved)], self._dice[0] = saved, chance
        self._blank()
        self._instance.call("walk", 0, 0, 0)

    def samples(self, chance: int) -> Iterator[bytes]:
        """The block of a state, after a walk from the first world; and then of a few near it."""
        if not self._sweeps:
            self.seed(0)
            before = self.effort
            self._walk(2)
            affordable = 2 * _WALK_EFFORT // max(1, self.effort - before)
            self._sweeps = min(_MOST_SWEEPS, max(_FEWEST_SWEEPS, affordable))
        self.seed(chance)
        yield self._walk(self._sweeps)
        for _ in range(_FURTHER_SAMPLES):
            yield self._walk(1)

    def _walk(self, sweeps: int) -> bytes:
        self._instance.call("walk", sweeps, _PAIRS_IN_A_SWEEP, _REDRAWS_IN_A_SWEEP)
        return self._instance.block.tobytes()

    def batches(self, chance: int, count: int) -> Iterator["memoryview[int]"]:
        """So many states of one chain, after its first walk, each a sweep from the one before."""
        next(self.samples(chance))
        for first in range(0, count, mixing.BATCH):
            size = min(mixing.BATCH, count - first)
            yield self.batch(size, size * _WALK_EFFORT // _MOST_SWEEPS, _PAIRS_IN_A_SWEEP // 4)

    def batch(self, count: int, effort: int, pairs: int = 1) -> "memoryview[int]":
        """From 1 to `count` further states of the chain, as rollouts need them, end to end."""
        made = self._instance.call("fill_batch", count, min(effort, 1 << 30), pairs)
        return self._view(self._places.chain.batch)[: made * self._instance.layout.size]

    def _blank(self) -> None:
        # Nothing of another seat's world may be left in the unused part of a row.
        self._instance.block[:] = bytes(len(self._instance.block))

    def _saved_world(self) -> bytes:
        found, (filled, *_) = self._places.world, self._view(self._places.world.numbers)
        return self._world[: found.head_size + filled * found.row_words * WORD_BYTES].tobytes()

    def _study(self, view: bytes, effort: int) -> None:
        program, call = self._tables.program, self._instance.call
        call("study", effort)
        self._start = self._saved_world(), self._state.tobytes()
        numbers = self._view(self._places.chain.numbers)
        _, _, choices, free, refused, _ = numbers
        forgotten = self._tables.view_layout.places.read(view).count(UNKNOWN) > free
        everyone = self._tables.visibility.everyone
        has_secrets = any(watchers != everyone for watchers in self._tables.visibility.cells)
        has_secrets |= program.card_vars.public < program.card_vars.width
        numbers[1] += has_secrets
        self.is_informed = bool(choices or refused or forgotten or has_secrets)
        self._sweeps = 0 if self.is_informed else _FEWEST_SWEEPS

    # The first world

    def _first_world(self, observed: Observation | None, view: bytes) -> _Fit | None:
        header = Header(*self._tables.view_layout.header.read(view))
        self._view(self._places.witness.seat)[0] = header.seat
        is_paused = bool(open_question(self._tables.program, self._cells(view)))
        here = Observation(None, view=view, opening="view")
        here.number = observed.number if observed else 0
        links = self._window(observed) if observed else []
        if links and (fit := self._fit_so_far(links)):
            last = links[-1]
            ending = item(Item.PAUSED) * is_paused
            ending += b"".join(item(Item.OWN, move) for move in last.own)
            starts = [k for k in links[-VIEW_EVERY - 1 :] if k.view and k.number > fit.root.number]
            for root in (fit.root, *starts[:1]):
                tried = fit if root is fit.root else _Fit(root, failures=fit.failures + 1)
                if found := self._repair(tried, links, ending, view):
                    return found
        return None if is_paused else self._repair(_Fit(here, failures=2), [here], b"", view)

    def _cells(self, view: bytes) -> list[int]:
        return self._tables.view_layout.cells.read(view)

    def _window(self, observed: Observation) -> list[Observation]:
        """The links that count, from one that a replay can begin at."""
        start = max(0, (observed.number - 1) // WINDOW - 1) * WINDOW
        links = [*takewhile(lambda link: link.number >= start, observed.backwards())][::-1]
        roots = (n for n, link in enumerate(links) if link.view or link.opening)
        return links[next(roots, len(links)) :]

    def _memo(self, link: Observation) -> _Memo:
        if link.memo is None:
            link.memo = _Memo(self._writer.of(link))
        memo: _Memo = link.memo
        return memo

    def _fit_so_far(self, links: list[Observation]) -> _Fit:
        """A world that fits up to the last link that has a regular view, but for the very last."""
        window, fit = links[0].number, _Fit(links[0])
        stops = [n for n, link in enumerate(links[:-1]) if n and link.number % VIEW_EVERY == 0]
        done = next((n for n in reversed(stops) if window in self._memo(links[n]).fits), 0)
        fit = self._memo(links[done]).fits[window] if done else fit
        for stop in (n for n in stops if n > done):
            so_far = links[: stop + 1]
            found = self._repair(fit, so_far)
            if not found:
                # What came before is given up: first the earlier stretches, and then this one.
                recent = so_far[-VIEW_EVERY - 1 :]
                root = next(k for k in recent if k.view and k.number > fit.root.number)
                found = self._repair(_Fit(root, failures=fit.failures + 1), so_far)
            fit = found or _Fit(links[stop], failures=fit.failures + 2)
            self._memo(links[stop]).fits[window] = fit
        return fit

    def _repair(
        self, fit: _Fit, links: list[Observation], ending: bytes = b"", view: bytes | None = None
    ) -> _Fit | None:
        """`fit`, changed to fit the rest of the links too, and then the view if one is given."""
        root, later = fit.root, links[fit.root.number - links[0].number + 1 :]
        kind = Root[(root.opening or "view").upper()]
        items = [self._memo(link).items for link in later]
        if later and later[-1].under_way and (len(later) > 1 or kind is Root.VIEW):
            items.insert(-1, item(Item.PATIENT, links[-2].asks))
        items += ending, evidence.view_item(view) if view else item(Item.PAUSED) * links[-1].asks
        # From the start of a game, the rules themselves keep the invariants.
        if fit.strict and kind is not Root.START and self._tables.program.invariants:
            if kind is Root.VIEW and self._is_at_rest(root.view):
                items.insert(0, _INVARIANTS)
            items.append(_INVARIANTS * self._is_at_rest(view))
        text = b"".join([self._any_move, *items, _END])
        if len(text) > len(self._evidence):
            return None
        self._evidence[: len(text)] = text
        self._set_root(root, kind, later)
        self._world[: self._places.world.head_size] = bytes(self._places.world.head_size)
        self._world[: len(fit.world)], self._dice[0] = fit.world, mix(links[-1].number + 1)
        self._blank()
        if self._instance.call("repair", _REPAIR_EFFORT >> min(fit.failures, _MOST_HALVINGS)):
            return replace(fit, world=self._saved_world())
        furthest = 4 * self._view(self._places.kept.furthest)[0]
        if text[furthest:].startswith(_INVARIANTS):
            # A position may break them, whatever the unseen cards are.
            return self._repair(replace(fit, strict=False), links, ending, view)
        return None

    def _is_at_rest(self, view: bytes | None) -> bool:
        return bool(view and not open_question(self._tables.program, self._cells(view)))

    def _set_root(self, root: Observation, kind: Root, later: list[Observation]) -> None:
        given = 0
        if kind is Root.PHASE and later and not self._tables.program.pauses:
            # The view does not say whom the turn was given to on the way into the phase.
            turns = (event.player + 1 for event in later[0].events if isinstance(event, TurnBegan))
            given = next(turns, 0)
        self._view(self._places.replay.root)[:] = array("i", (kind, given))
        if root.view:
            self._view(self._places.replay.sampling.view.block)[:] = root.view
            self._instance.call("read_view")
