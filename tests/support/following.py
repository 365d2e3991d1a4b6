"""Has the WebAssembly engine follow a game of the Python engine, many moves to a call.

A call into the module costs more than a dozen moves, so this compares the legal moves after every
move several times faster than stepping does.
"""

from rulekit.program.chance import Chance
from rulekit.wasm.generate import flow, groups
from rulekit.wasm.generate.context import routine
from rulekit.wasm.generate.stepping import Stepping
from rulekit.wasm.instance import Instance
from rulekit.wasm.snapshots import read_state
from tests.support.agreement import pick_move, policies_for, same

STRETCH = 100
END_OF_LIST = -1


class Following(Stepping):
    def __init__(self, unit):
        super().__init__(unit)
        self.script = unit.memory.ints(STRETCH)
        self.lists = unit.memory.ints(STRETCH * (unit.program.move_count + 1))
        unit.export(follow=_follow(unit, self))


@routine(1)
def _follow(c, exchange):
    """Makes the scripted moves, writing the legal moves before each."""
    written = c.f.counter()
    with c.f.count(c.f.parameters[0]) as step:
        with groups.each_move(c) as move:
            c.f.set(exchange.lists[written], move)
            c.f.add(written)
        c.f.set(exchange.lists[written], END_OF_LIST)
        c.f.add(written)
        flow.make_move(c, c.f.keep(exchange.script[step]))
    c.f.give(written)


def follow_many(game, moves):
    """Compares whole games until there have been so many moves, and returns how many there were.

    The whole state is compared every STRETCH moves and at the end, with the scores.
    """
    instance = Instance(game.program, Following)
    exchange, view = instance.exports, instance.view
    script, lists, seeds = view(exchange.script), view(exchange.lists), view(exchange.seed)
    seed = made = 0
    while made < moves:
        state, policies = game.new(seed), policies_for(game, seed)
        streams = [Chance.for_seat(seed, seat) for seat in range(game.players)]
        seeds[0] = seed
        instance.call("new_game")
        while not state.over:
            where, legal, count = f"seed {seed}, from move {state.moves_made}", [], 0
            while count < STRETCH and not state.over:
                legal += [*(move.id for move in state.moves()), END_OF_LIST]
                move = pick_move(state, policies[state.player], streams[state.player])
                state.apply(move)
                script[count] = move.id
                count += 1
            same("the legal moves", lists[: instance.call("follow", count)].tolist(), legal, where)
            same("the state", read_state(instance), state.snapshot(), where)
        same("the scores", view(instance.layout.scores).tolist(), state.scores, f"seed {seed}")
        made += max(1, state.moves_made)
        seed += 1
    return made
