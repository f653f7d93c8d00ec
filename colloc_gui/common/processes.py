"""Every core for work that holds the GIL."""

import multiprocessing
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor

from colloc_gui.common.errors import CollocError
from colloc_gui.common.progress import Item, Progress, Result, worker_count


def _pool(workers: int) -> Executor:
    if getattr(sys, "frozen", False):  # A bundle has no interpreter for loky to start.
        return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    # Unlike the standard pool, this one does not run the caller's script again in each worker.
    from joblib.externals import loky

    return loky.ProcessPoolExecutor(workers)


def map_in_processes(
    progress: Progress, stage: str | None, work: Callable[[Item], Result], items: Iterable[Item], most: int = 64
) -> Iterator[Result]:
    """Like `Progress.map`, in at most `most` processes; with one, in this process. `work` must be importable."""
    workers = min(worker_count(), most)
    if workers <= 1:
        yield from progress.map(stage, work, items, workers=1)
        return
    with _pool(workers) as pool:
        try:
            yield from progress.map(stage, lambda item: pool.submit(work, item).result(), items, workers)
        except BrokenExecutor:
            raise CollocError("a worker was stopped by the system, most likely for lack of memory") from None
