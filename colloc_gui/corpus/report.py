"""How a corpus was read, and what was left out of it."""

from dataclasses import dataclass

from colloc_gui.common import store
from colloc_gui.common.encoding import ENCODINGS
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.faults import Fault
from colloc_gui.corpus.options import ReadOptions

PARTLY_PARSED = "Only some of the files are parsed, so no relations are used. Remove the others, or choose a subcorpus."


@dataclass(frozen=True)
class ReadingReport:
    readings: dict[str, int]  # files for each format and encoding, the commonest first
    faults: list[Fault]
    partly_parsed: bool


def reading_report(corpus: Corpus) -> ReadingReport:
    facts = store.load_facts(corpus.folder)
    return ReadingReport(facts["readings"], [Fault(*fault) for fault in facts["faults"]], facts["partly_parsed"])


def reading_notes(corpus: Corpus, options: ReadOptions) -> list[str]:
    """What a command should say, as it has no preview."""
    report = reading_report(corpus)
    notes = [PARTLY_PARSED] * report.partly_parsed
    if report.faults:
        notes.append(f"Skipped {len(report.faults):,} part(s) of the corpus, first {report.faults[0]}")
    code_pages = (title for name, title in ENCODINGS.items() if not name.startswith("utf"))
    guessed = [title for title in code_pages if any(kind.endswith(title) for kind in report.readings)]
    if guessed and not options.encoding:
        notes.append(f"The encoding was taken to be {' and '.join(guessed)}. If accents look wrong, give --encoding.")
    return notes
