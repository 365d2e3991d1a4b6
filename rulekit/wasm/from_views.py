"""Samples and tensors, which are made from a view's block alone.

Their modules hold no rules, so they compile in a moment and serve both engines.
"""

from functools import partial

from rulekit.program import Program
from rulekit.wasm.generate.context import Instrumentation
from rulekit.wasm.generate.sampling import Sampling
from rulekit.wasm.generate.tensors import Encoding, encoding
from rulekit.wasm.instance import Instance, Pool


class _Sampler(Instance[Sampling]):
    def __init__(self, program: Program) -> None:
        wanted = Instrumentation(knowledge=True, rules=False)
        super().__init__(program, Sampling, wanted, brief=True)
        self.seen, self.chance = self.view(self.exports.view.block), self.view(self.layout.chance)
        self.blank = bytes(len(self.block))


class _Encoder(Instance[Encoding]):
    def __init__(self, program: Program) -> None:
        super().__init__(program, encoding, Instrumentation(rules=False), brief=True)
        self.seen = self.view(self.exports.view.block)
        self.tensor = self.view(self.exports.tensor).cast("B")


class FromViews:
    """Threads may share it."""

    def __init__(self, program: Program) -> None:
        self._samplers = Pool(partial(_Sampler, program))
        self._encoders = Pool(partial(_Encoder, program))

    def sample(self, view: bytes, chance: int) -> bytes:
        """The block of a state that gives this view, dealt by a generator in the state `chance`."""
        sampler = self._samplers.take()
        # Nothing of another seat's sample may be left in the unused part of a row.
        sampler.block[:], sampler.seen[:], sampler.chance[0] = sampler.blank, view, chance
        sampler.functions["read_view"]()
        sampler.functions["deal"]()
        block = sampler.block.tobytes()
        self._samplers.append(sampler)
        return block

    def tensor(self, view: bytes) -> bytearray:
        """The observation, as float32s."""
        encoder = self._encoders.take()
        encoder.seen[:] = view
        encoder.functions["encode"]()
        tensor = bytearray(encoder.tensor)
        self._encoders.append(encoder)
        return tensor
