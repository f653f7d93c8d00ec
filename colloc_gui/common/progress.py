"""The one seam through which long work reports progress, is cancelled and uses every core."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from colloc_gui.common.errors import Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")


def worker_count() -> int:
    """The cores that this process may use, or COLLOC_THREADS."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("COLLOC_THREADS", "")
    return max(1, int(asked)) if asked.isdecimal() else cores


class Progress:
    """Handed to long work. `Progress()` reports to nobody."""

    def __init__(
        self,
        on_report: Callable[[str, float], None] | None = None,
        on_partial: Callable[[Any], None] | None = None,
    ) -> None:
        self._on_report = on_report
        self._on_partial = on_partial
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, stage: str, fraction: float = 0.0) -> None:
        """Say how much of a stage is done, from 0 to 1. Raises Cancelled once the work should stop."""
        self.check()
        if self._on_report:
            self._on_report(stage, fraction)

    def publish(self, partial: Any) -> None:
        """Hand over a result that is usable before the work ends."""
        if self._on_partial:
            self._on_partial(partial)

    def map(
        self, stage: str | None, work: Callable[[Item], Result], items: Iterable[Item], workers: int = 0
    ) -> Iterator[Result]:
        """Yield work(item) in order, from threads: `work` must release the GIL.

        Few items are in flight at once, which bounds memory and the wait after cancelling.
        With no stage the caller reports for itself.
        """
        total = len(items) if isinstance(items, Sized) else 0
        workers = workers or worker_count()
        pool = ThreadPoolExecutor(workers, thread_name_prefix="colloc")
        pending: deque[Future[Result]] = deque()

        def next_result(submitted: int) -> Result:
            self.check()
            if stage:
                self.report(stage, (submitted - len(pending)) / total if total else 0.0)
            return pending.popleft().result()

        try:
            submitted = 0
            for submitted, item in enumerate(items, 1):
                pending.append(pool.submit(work, item))
                if len(pending) > workers + 1:
                    yield next_result(submitted)
            while pending:
                yield next_result(submitted)
        finally:
            pool.shutdown(cancel_futures=True)
