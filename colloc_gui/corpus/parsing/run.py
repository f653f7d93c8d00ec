"""Parse a corpus on every core, in parts that are cached so that a stopped run can go on."""

from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np
from xopen import xopen

from colloc_gui.common import store
from colloc_gui.common.arrays import blocks_of
from colloc_gui.common.capacity import free_disk, free_memory, require
from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.processes import map_in_processes
from colloc_gui.common.progress import Progress
from colloc_gui.common.tables import atomic_output, check_output
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.parsing.models import chosen_model
from colloc_gui.corpus.parsing.worker import PART_FILE, Part, parse_part

TOKENS_PER_PART = 10_000
BYTES_PER_PROCESS = 1 << 30
# A token's line, once in the cache and once in the output.
DISK_BYTES_PER_TOKEN = 140


def _model_version(model: str) -> object:
    if (settings := Path(model) / "config.cfg").is_file():
        return settings.resolve(), settings.stat().st_mtime_ns
    return [entry.dist.version for entry in entry_points(group="spacy_models", name=model) if entry.dist]


def parse_corpus(
    paths: Sequence[Path], options: ReadOptions, model: str | None, output: Path, progress: Progress
) -> Path:
    """Write the corpus, tagged and parsed, as CoNLL-U. The model is a package name or a folder."""
    check_output(output, paths)
    corpus = open_corpus(paths, options, progress)
    if not len(corpus):
        raise CollocError("the corpus has no words to parse")
    model = chosen_model(model, corpus.language)
    folder = cache_folder() / "parses" / store.cache_key(corpus.folder.name, model, _model_version(model))
    blocks = blocks_of(np.diff(corpus.sentence_bounds), TOKENS_PER_PART)
    parts = [Part(folder / f"{block.start}-{block.stop}", corpus.folder, block, model) for block in blocks]
    waiting = [part for part in parts if not part.folder.is_dir()]
    needed = len(corpus) * len(waiting) / len(parts) * DISK_BYTES_PER_TOKEN
    require("disk space", needed, free_disk(folder), f"make room in {cache_folder()}, or parse less text")

    list(map_in_processes(progress, "Tagging and parsing", parse_part, waiting, free_memory() // BYTES_PER_PROCESS))
    with atomic_output(output, paths) as temporary, xopen(temporary, "wb", threads=0) as file:
        for number, part in enumerate(parts):
            progress.report(f"Writing {output.name}", number / len(parts))
            file.write((part.folder / PART_FILE).read_bytes())
    store.discard(folder)
    return output
