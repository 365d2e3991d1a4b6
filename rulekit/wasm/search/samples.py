"""Where rollouts get their samples: from the plain sampler, or from states that are handed in."""

from typing import Any

from rulekit.wasm.assembly import I32
from rulekit.wasm.generate import chance, policies
from rulekit.wasm.generate.context import Code, Unit
from rulekit.wasm.generate.sampling import Sampling, deal
from rulekit.wasm.inference.mixing import BATCH
from rulekit.wasm.instance import Instance


class Samples:
    """If there are `count` `states`, a call's samples are shared out among those."""

    def __init__(self, unit: Unit) -> None:
        memory = unit.memory
        self.sampling, self.seed = Sampling(unit), memory.words(1)
        self.states, self.count = memory.ints(BATCH * unit.layout.size, 1), memory.ints(1)

    def fill(self, instance: Instance[Any], states: "memoryview[int]") -> None:
        instance.view(self.states)[: len(states)] = states
        instance.view(self.count)[0] = len(states) // instance.layout.size


def load_sample(c: Code, samples: Samples, number: I32, first: I32, stop: I32) -> None:
    """Makes the state one of a range of samples, and starts the streams of chance for it."""
    f, layout = c.f, c.layout
    with f.when(samples.count[0]):
        index = (number - first) * samples.count[0] // (stop - first)
        f.copy(layout.start, index * layout.size + samples.states.address, layout.size)
    policies.seed_streams(c, chance.output(f, samples.seed[0], number.unsigned()))
    with f.when(samples.count[0].is_zero()):
        c.call(deal(c.unit, samples.sampling))
