"""Read corpus files into cached shards, on every core."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from colloc_gui.common.processes import map_in_processes
from colloc_gui.common.progress import Progress, worker_count
from colloc_gui.common.store import built
from colloc_gui.corpus.faults import Fault
from colloc_gui.corpus.files import batch_folder, batches
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers import blocks
from colloc_gui.corpus.readers.blocks import Piece
from colloc_gui.corpus.readers.dialect import Dialect
from colloc_gui.corpus.readers.formats import open_source, read_block
from colloc_gui.corpus.readers.sources import Source, visit_sources
from colloc_gui.corpus.shard import Shard

STAGE = "Reading the corpus"
MOST_FILES_OPEN = 4
# Opening files and parsing documents hold the GIL. Processes pay for their start past this much of such work.
SECONDS_WORTH_PROCESSES = 4.0
_SECONDS_PER_FILE = 0.001
_PARSED_BYTES_PER_SECOND = {
    **dict.fromkeys((".pdf", ".docx", ".odt", ".xlsx", ".zip"), 1e6),
    **dict.fromkeys((".xml", ".html", ".htm"), 1e7),
}

OnRead = Callable[[int], None]
Submit = Callable[[Callable[[], None]], Any]


class _BatchReader:
    """Gathers the pieces of a batch's files into blocks of one dialect, and has each saved as a shard."""

    def __init__(self, draft: Path, options: ReadOptions, submit: Submit) -> None:
        self._folders = (draft / f"{number:06}" for number in count())
        self._options, self._submit = options, submit
        self._held: dict[Dialect, list[Piece]] = {}
        self._held_bytes = 0
        self._readings = Counter[str]()
        self.faults: list[Fault] = []

    def read(self, source: Source) -> None:
        opened = open_source(source, self._options, self.faults.append)
        for piece in blocks.pieces(source.name, opened.chunks, opened.dialect.cuts):
            if not source.started:
                self._readings[opened.description] += 1
            source.started = True
            # Its block goes last, as the next one may go on with its document.
            self._held[opened.dialect] = self._held.pop(opened.dialect, [])
            self._held[opened.dialect].append(piece)
            self._held_bytes += len(piece.text)
            if piece.lines_before or not piece.last or self._held_bytes > blocks.BLOCK_BYTES // 2:
                self._flush()

    def _flush(self) -> None:
        for dialect, pieces in self._held.items():
            self._submit(partial(_save_block, pieces, dialect, next(self._folders)))
        self._held, self._held_bytes = {}, 0

    def finish(self) -> None:
        self._flush()
        replace(Shard.empty(), skipped=self.faults, readings=dict(self._readings)).save(next(self._folders))


def _save_block(pieces: Sequence[Piece], dialect: Dialect, folder: Path) -> None:
    read_block(pieces, dialect).save(folder)


def _read_batch(
    batch: Sequence[Path],
    options: ReadOptions,
    draft: Path,
    submit: Submit = lambda work: work(),
    on_read: OnRead = lambda _: None,
) -> None:
    reader = _BatchReader(draft, options, submit)
    for path in batch:
        visit_sources(path, reader.read, reader.faults.append, on_read)
    reader.finish()


def _seconds_under_the_gil(batch: Sequence[Path]) -> float:
    speeds = (_PARSED_BYTES_PER_SECOND.get(file.suffix.lower(), float("inf")) for file in batch)
    return sum(_SECONDS_PER_FILE + file.stat().st_size / speed for file, speed in zip(batch, speeds, strict=True))


def _build_batch(options: ReadOptions, job: tuple[Path, list[Path]]) -> Path:
    return built(job[0], partial(_read_batch, job[1], options))


def _read_in_threads(unread: dict[Path, list[Path]], options: ReadOptions, progress: Progress, on_read: OnRead) -> None:
    """Several batches are unpacked at once, and their blocks share one pool."""
    room = threading.Semaphore(worker_count())

    def fill(batch: Sequence[Path], draft: Path) -> None:
        futures: list[Future[None]] = []

        def submit(work: Callable[[], None]) -> None:
            room.acquire()  # Bounds the text in memory.
            futures.append(pool.submit(work))
            futures[-1].add_done_callback(lambda _: room.release())

        try:
            _read_batch(batch, options, draft, submit, on_read)
        finally:
            wait(futures)  # Nothing may write to a draft that is being removed.
        for future in futures:
            future.result()

    with ThreadPoolExecutor(worker_count(), thread_name_prefix="colloc") as pool:
        workers = min(worker_count(), MOST_FILES_OPEN)
        list(progress.map(None, lambda folder: built(folder, partial(fill, unread[folder])), unread, workers))


def read_shards(paths: Sequence[Path], options: ReadOptions, progress: Progress) -> list[Path]:
    """The folder of each shard, in corpus order. Files that were read before are not read again."""
    folders = {batch_folder(batch, options): batch for batch in batches(paths)}
    unread = {folder: batch for folder, batch in folders.items() if not folder.is_dir()}
    sizes = {folder: sum(file.stat().st_size for file in batch) for folder, batch in unread.items()}
    total, done, lock = max(sum(sizes.values()), 1), 0, threading.Lock()

    def on_read(size: int) -> None:
        nonlocal done
        with lock:
            done += size
            progress.report(STAGE, min(done / total, 1.0))

    seconds = {folder: _seconds_under_the_gil(batch) for folder, batch in unread.items()}
    # A batch in a process reports nothing until it ends, so a large one stays here.
    slow = [folder for folder in unread if seconds[folder] > _SECONDS_PER_FILE and sizes[folder] < blocks.BLOCK_BYTES]
    if len(slow) > 1 and sum(seconds[folder] for folder in slow) > SECONDS_WORTH_PROCESSES:
        jobs = [(folder, unread.pop(folder)) for folder in slow]
        on_read(0)
        for folder in map_in_processes(progress, None, partial(_build_batch, options), jobs, len(jobs)):
            on_read(sizes[folder])
    _read_in_threads(unread, options, progress, on_read)
    return [shard for folder in folders for shard in sorted(folder.iterdir())]
