"""What runs in a spawned process. Nothing here imports Qt, and the engine is imported only there."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colloc_gui.common.errors import Cancelled, CollocError
from colloc_gui.common.progress import Progress

if TYPE_CHECKING:
    from colloc_gui.pipeline.settings import Settings

POLL_SECONDS = 0.03
NICENESS = 5


def run_in_process(work: Callable[[Progress], Any], progress: Progress) -> Any:
    """Behave like `work(progress)`, with the work done in a process that cancelling kills."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, sender), name="colloc-worker")
    with receiver:
        with sender:
            process.start()
        try:
            return _relay(receiver, progress)
        finally:
            _kill_with_children(process.pid)
            process.join()
            process.close()


def _relay(receiver: Connection, progress: Progress) -> Any:
    while True:
        progress.check()
        try:
            if not receiver.poll(POLL_SECONDS):
                continue
            kind, payload = receiver.recv()
        except (EOFError, OSError):
            raise CollocError(
                "The background work was stopped by the system, most likely for lack of memory. "
                "Close other programs or raise the minimum frequency, then try again."
            ) from None
        if kind == "report":
            progress.report(*payload)
        elif kind == "partial":
            progress.publish(payload)
        elif kind == "error":
            raise payload
        else:
            return payload


def _kill_with_children(pid: int | None) -> None:
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for member in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                member.kill()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_with_children(os.getpid())


def _serve(work: Callable[[Progress], Any], sender: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # The window comes first when every core is busy.
    lock = threading.Lock()

    def send(kind: str, payload: Any) -> None:
        with lock:
            sender.send((kind, payload))

    try:
        send("result", work(Progress(lambda *report: send("report", report), lambda part: send("partial", part))))
    except (CollocError, OSError, MemoryError, Cancelled) as error:
        send("error", error)
    except Exception:
        # A traceback does not survive pickling; its text does.
        send("error", RuntimeError(f"A background process failed:\n{traceback.format_exc()}"))


def extract(paths: Sequence[Path], settings: "Settings", progress: Progress) -> Path:
    progress.report("Starting")
    from colloc_gui.pipeline.run import run_extraction

    return run_extraction(paths, settings, progress)


def compile_kernels(progress: Progress) -> None:
    from colloc_gui.pipeline.run import warm_up

    warm_up(progress)
