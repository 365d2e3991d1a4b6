"""Runs the batches on a Dask cluster. Dask plays a lost worker's batches again on another."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from time import monotonic
from typing import Any

from rulekit.errors import BotError, MissingExtra, UsageError
from rulekit.simulate.errors import FailedGame, WorkerError
from rulekit.simulate.execution.batches import BatchResult
from rulekit.simulate.execution.interrupts import interrupts_held
from rulekit.simulate.execution.plan import Plan
from rulekit.simulate.execution.scheduling import (
    WORKER_BATCH_SECONDS,
    Batches,
    BatchSplitter,
    on_workers,
    pickled,
)

_DISTRIBUTION = "rulekit-cards"
_CONNECT_SECONDS = 5

log = logging.getLogger("rulekit.simulate")


def on_cluster(plan: Plan, games: int, address: str) -> Batches:
    """Waits for as long as the cluster has no workers. Closing the generator disconnects.

    Raises MissingExtra, UsageError for a malformed address, and WorkerError.
    """
    client = _connect(address)
    from distributed import KilledWorker

    # Dask logs tracebacks when it loses the scheduler, which the error below says in one line.
    client_log = logging.getLogger("distributed.client")
    was_disabled, client_log.disabled = client_log.disabled, True
    try:
        cutter = BatchSplitter(plan, games, WORKER_BATCH_SECONDS)
        yield from on_workers(pickled(plan), cutter, partial(_submit, client), _Census(client))
    except BotError as error:
        if not isinstance(error, FailedGame):
            error.add_note("This happened on a worker of the cluster, which needs the module too.")
        raise
    except KilledWorker:
        raise WorkerError("one batch of games killed several workers in a row") from None
    except Exception as error:
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise WorkerError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
        with interrupts_held():
            client.close()
            client_log.disabled = was_disabled


def _submit(
    client: Any, task: Callable[..., BatchResult], *arguments: object
) -> Future[BatchResult]:
    """Dask's own executor leaves a future pending for ever if fetching its result fails."""
    future = client.submit(task, *arguments, pure=False)

    async def fetch() -> BatchResult:
        batch: BatchResult = await future
        return batch

    return asyncio.run_coroutine_threadsafe(fetch(), client.loop.asyncio_loop)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise MissingExtra("Running on a cluster", "cluster") from None
    try:
        get_address_host_port(address)
    except ValueError:
        raise UsageError(f"`{address}` is not a scheduler's address, tcp://HOST:PORT") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise WorkerError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from None


def _our_version() -> str:
    return version(_DISTRIBUTION)


class _Census:
    """Counts the cluster's threads once a second, and checks each worker when it joins."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._checked: set[str] = set()
        self._threads = -1
        self._due = 0.0

    def __call__(self) -> int:
        if monotonic() >= self._due:
            workers = self._client.nthreads()
            self._check([worker for worker in workers if worker not in self._checked])
            if not workers and self._threads:
                log.warning("The cluster has no workers. Waiting for `dask worker` to bring one.")
            self._threads, self._due = sum(workers.values()), monotonic() + 1
        return max(1, self._threads)

    def _check(self, workers: list[str]) -> None:
        if not workers:
            return
        ours = _our_version()
        # The function is from the standard library, so a worker without rulekit can run it.
        answers = self._client.run(version, _DISTRIBUTION, workers=workers, on_error="return")
        for worker, theirs in answers.items():
            if isinstance(theirs, PackageNotFoundError):
                raise WorkerError(f"the worker at {worker} does not have rulekit installed")
            if isinstance(theirs, str) and theirs != ours:
                raise WorkerError(f"the worker at {worker} has rulekit {theirs}, not {ours}")
        self._checked.update(workers)
