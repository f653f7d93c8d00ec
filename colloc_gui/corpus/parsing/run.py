"""Parse a corpus on every core, in parts that are cached so that a stopped run can go on."""

import json
import multiprocessing
import shutil
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib.metadata import entry_points
from pathlib import Path

import numpy as np
from xopen import xopen

from colloc_gui.common import store
from colloc_gui.common.arrays import blocks_of
from colloc_gui.common.capacity import free_disk, free_memory, require
from colloc_gui.common.errors import CollocError
from colloc_gui.common.folders import cache_folder
from colloc_gui.common.progress import Progress, worker_count
from colloc_gui.common.tables import atomic_output, check_output
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.parsing.models import chosen_model
from colloc_gui.corpus.parsing.worker import parse_sentences

TOKENS_PER_PART = 10_000
BYTES_PER_PROCESS = 1 << 30
# A token's line, once in the cache and once in the output.
DISK_BYTES_PER_TOKEN = 140
_PART = "part.conllu"


def _model_version(model: str) -> object:
    if (settings := Path(model) / "config.cfg").is_file():
        return settings.resolve(), settings.stat().st_mtime_ns
    return [entry.dist.version for entry in entry_points(group="spacy_models", name=model) if entry.dist]


def _document_comments(name: str, attributes: str) -> str:
    facts = {"newdoc id": name} | {f"meta::{key}": value for key, value in json.loads(attributes).items()}
    return "".join(f"# {' '.join(f'{key} = {value}'.split())}\n" for key, value in facts.items())


def _sentences(corpus: Corpus, block: slice) -> tuple[list[str], list[str]]:
    """The comment lines that go before each sentence, and its text."""
    starts, ends = corpus.sentence_bounds[:-1][block], corpus.sentence_bounds[1:][block]
    documents = corpus.documents_of(starts)
    comments = [""] * len(starts)
    for first in np.flatnonzero(corpus.document_bounds[documents] == starts).tolist():
        comments[first] = _document_comments(*corpus.documents.select("name", "attributes").row(int(documents[first])))
    return comments, corpus.text(starts, ends).to_list()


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
    parts = {folder / f"{block.start}-{block.stop}": block for block in blocks}
    waiting = [part for part in parts if not part.is_dir()]
    needed = len(corpus) * len(waiting) / len(parts) * DISK_BYTES_PER_TOKEN
    require("disk space", needed, free_disk(folder), f"make room in {cache_folder()}, or parse less text")

    processes = max(1, min(worker_count(), free_memory() // BYTES_PER_PROCESS))
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")) as pool:

        def parse_part(part: Path) -> None:
            text = pool.submit(parse_sentences, model, corpus.language, *_sentences(corpus, parts[part])).result()
            store.built(part, lambda draft: (draft / _PART).write_bytes(text.encode()))

        try:
            list(progress.map("Tagging and parsing", parse_part, waiting))
        except BrokenExecutor:
            raise CollocError("the parser was stopped, most likely for lack of memory: try a smaller model") from None

    with atomic_output(output, paths) as temporary, xopen(temporary, "wb", threads=0) as file:
        for number, part in enumerate(parts):
            progress.report(f"Writing {output.name}", number / len(parts))
            with (part / _PART).open("rb") as source:
                shutil.copyfileobj(source, file)
    store.discard(folder)
    return output
