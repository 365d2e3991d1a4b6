import gc
import os
import signal
import sys
import zlib

import pytest

pytest_plugins = ["tests.support.shared_programs"]

LARGEST_FILE = 1 << 29

# Programs are many small objects that live long, and the default has them scanned again and again.
gc.set_threshold(20_000)
# NumPy's idle threads would spin in every process that a test starts.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# From Python 3.15 the test extra leaves out OpenSpiel, which has no wheel there.
if sys.version_info >= (3, 15):
    collect_ignore = ["lockstep"]
    collect_ignore += [f"adapters/test_{n}.py" for n in ("docs", "frames", "openspiel", "secrets")]


def pytest_configure():
    """Child processes inherit the bound on a file's size, and captured output is a file too."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        if not 0 <= soft <= LARGEST_FILE:
            resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, hard))


def pytest_addoption(parser):
    parser.addoption("--all-games", action="store_true", help="leave nothing out of a sweep")


def pytest_collection_modifyitems(config, items):
    """A `sampled` sweep runs the founding games, and its own fixed quarter of the other cases."""

    def runs(item):
        if config.getoption("all_games") or not item.get_closest_marker("sampled"):
            return True
        is_founding = item.callspec.id.startswith(("shiesta", "cquence"))
        return is_founding or zlib.crc32(item.name.encode()) % 4 == 0

    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    items[:] = filter(runs, items)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of servers and terminals mostly wait."""
    return (yield) + 1


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A script's background job inherits an ignored SIGINT, and would pass it to its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if os.name == "posix":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])


@pytest.fixture
def hangups():
    """For a test that sends SIGHUP. All other tests leave `nohup` in force."""
    earlier = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, earlier)


@pytest.fixture(scope="module", autouse=True)
def survivors_are_not_scanned_again():
    """Cached games add up to millions of objects, and each full collection would visit them all."""
    yield
    gc.collect()
    gc.freeze()
