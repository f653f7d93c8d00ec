"""How a corpus was read, and what was left out of it."""

from dataclasses import dataclass

from colloc_gui.common import store
from colloc_gui.corpus.corpus import Corpus
from colloc_gui.corpus.faults import Fault

PARTLY_PARSED = "Only some of the files are parsed, so no relations are used. Remove the others, or choose a subcorpus."


@dataclass(frozen=True)
class ReadingReport:
    readings: dict[str, int]  # files for each format and encoding, the commonest first
    faults: list[Fault]
    partly_parsed: bool


def reading_report(corpus: Corpus) -> ReadingReport:
    facts = store.load_facts(corpus.folder)
    return ReadingReport(facts["readings"], [Fault(*fault) for fault in facts["faults"]], facts["partly_parsed"])
