"""Every documented name imports from its documented module, and stored pickles find theirs."""

import pickle
from importlib import import_module
from pathlib import Path

import pytest

from rulekit.bots import play_out

FORMATS = Path(__file__).parent / "formats"
DOCUMENTED = {
    "rulekit": "load validate Game State View Move",
    "rulekit.adapters.gymnasium": "CardVectorEnv",
    "rulekit.adapters.openspiel": "to_openspiel",
    "rulekit.adapters.pettingzoo": "CardEnv",
    "rulekit.bots": "Bot Dice Rollouts SeatedBot advised play_out random rollouts search seat_bots",
    "rulekit.errors": "BotError",
    "rulekit.report": "html",
    "rulekit.saves": "SavedGame",
    "rulekit.simulate": "Comparison Contrast Estimate FailedGame Interrupted Simulation "
    "WorkerError WriteError compare simulate CardReport CardRow OwnMeasure ValueGroup WinsBy",
    "rulekit.testing": "Failure Report assert_passes run",
    "rulekit.vector": "EpisodeFailed IllegalAction Step VectorEncoder VectorEnv",
    "rulekit.wasm": "Machine",
}
# A pickle names the module that defines each class, whatever path the docs give.
PICKLED = {
    "rulekit.adapters.openspiel.spiel_game": "SpielGame",
    "rulekit.adapters.openspiel.spiel_state": "SpielState",
    "rulekit.adapters.openspiel.tree": "StoredNode",
    "rulekit.bots.search.budget": "Rollouts Time",
    "rulekit.simulate.errors": "FailedByBot FailedByRules Interrupted WorkerError WriteError",
    "rulekit.testing.report": "Failure Report",
    "rulekit.wasm.batch": "Batch GameFailed",
}
NEEDS = {"rulekit.adapters.openspiel": "pyspiel", "rulekit.adapters.pettingzoo": "pettingzoo"}


@pytest.mark.parametrize("path", DOCUMENTED | PICKLED)
def test_the_names_are_there(path):
    for package, library in NEEDS.items():
        if path.startswith(package):
            pytest.importorskip(library)
    module = import_module(path)
    assert [
        name for name in (DOCUMENTED | PICKLED)[path].split() if not hasattr(module, name)
    ] == []


def test_results_and_bots_of_the_first_release_open():
    stored = pickle.loads((FORMATS / "results-1.pickle").read_bytes())
    assert stored["comparison"].to_json() == stored["json"]
    state = stored["comparison"].simulations[0].game.new(1)
    list(play_out(state, stored["bots"]))
    assert state.over


def test_an_environment_of_the_first_release_opens():
    pytest.importorskip("pettingzoo")
    stored = pickle.loads((FORMATS / "card-env-1.pickle").read_bytes())
    env = stored["env"]
    assert env.observe(env.agent_selection)["observation"].tolist() == stored["observation"]
