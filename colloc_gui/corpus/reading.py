"""Read corpus files into cached shards, on every core."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from colloc_gui.common.progress import Progress
from colloc_gui.common.store import built
from colloc_gui.corpus.files import batch_folder, batches
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers import blocks, conllu, text
from colloc_gui.corpus.readers.blocks import Block, Piece
from colloc_gui.corpus.shard import Shard


@dataclass(frozen=True)
class Format:
    recognises: Callable[[bytes], bool]
    separator: bytes  # after which a file may be cut
    read: Callable[[Block, ReadOptions], Shard]


FORMATS = (Format(conllu.recognises, b"\n\n", conllu.read), Format(lambda _: True, b"\n", text.read))


def _blocks(
    batch: Sequence[Path], options: ReadOptions, on_read: Callable[[int], None]
) -> Iterator[tuple[Format, Block]]:
    held: list[Piece] = []
    held_format, held_bytes = FORMATS[0], 0
    for path in batch:
        chunks = blocks.utf8_chunks(path, options.encoding, on_read)
        sample = next(chunks, b"")
        found = next(candidate for candidate in FORMATS if candidate.recognises(sample))
        for piece in blocks.pieces(path, chain([sample], chunks), found.separator):
            if held and (found is not held_format or piece.lines_before or held_bytes > blocks.BLOCK_BYTES // 2):
                yield held_format, Block(held)
                held, held_bytes = [], 0
            held.append(piece)
            held_format, held_bytes = found, held_bytes + len(piece.text)
    if held:
        yield held_format, Block(held)


def read_shards(paths: Sequence[Path], options: ReadOptions, progress: Progress) -> list[Path]:
    """The folder of each shard, in corpus order. Files that were read before are not read again."""
    folders = {batch_folder(batch, options): batch for batch in batches(paths)}
    total = sum(file.stat().st_size for folder, batch in folders.items() if not folder.is_dir() for file in batch)
    done = 0

    def on_read(size: int) -> None:
        nonlocal done
        done += size
        progress.report("Reading the corpus", done / max(total, 1))

    def read_batch(batch: Sequence[Path], draft: Path) -> None:
        def read_block(job: tuple[int, tuple[Format, Block]]) -> None:
            number, (found, block) = job
            block.check_utf8()
            found.read(block, options).save(draft / f"{number:06}")

        list(progress.map(None, read_block, enumerate(_blocks(batch, options, on_read))))

    return [
        shard
        for folder, batch in folders.items()
        for shard in sorted(built(folder, partial(read_batch, batch)).iterdir())
    ]
