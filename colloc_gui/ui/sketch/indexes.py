"""Getting a pair index without holding up the window."""

from functools import partial

import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.lexicon.index import PairIndex, build_index, index_folder
from colloc_gui.pipeline.result import Extraction
from colloc_gui.ui.process import run_in_process


def open_index(extraction: Extraction, documents: np.ndarray | None, progress: Progress) -> PairIndex:
    """For a task's thread. Making an index compiles kernels, which would hold the interpreter."""
    if not index_folder(extraction, documents).is_dir():
        progress.report("Indexing for word sketches")
        run_in_process(partial(build_index, extraction.folder, documents), progress)
    return PairIndex(extraction, documents)
