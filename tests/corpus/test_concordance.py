import numpy as np

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.concordance import concordance
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions
from tests.corpora import write_text


def line_at(path, x, y, around=0):
    [line] = concordance(open_corpus([path], ReadOptions(), Progress()), np.array([x]), np.array([y]), around)
    return line


def parts(line):
    return line.left, line.first, line.between, line.second, line.right


def test_a_line_keeps_its_spacing_and_stays_in_its_document(tmp_path):
    text = '<doc id="one">\nIt rained. Such (red) tape, alas! We left.\n</doc>\n<doc id="two">\nMore.\n</doc>\n'
    path = write_text(tmp_path / "c.txt", text)
    line = line_at(path, 7, 5)
    assert parts(line) == ("Such (", "red", ") ", "tape", ", alas!")
    assert (line.document, line.sentence_id) == ("one", "2")
    assert "".join(parts(line_at(path, 7, 5, around=5))) == "It rained. Such (red) tape, alas! We left."


def test_a_contraction_shows_as_written(tmp_path):
    rows = [("1", "prix"), ("2-3", "du"), ("2", "de"), ("3", "le"), ("4", "pain")]
    path = write_text(tmp_path / "c.conllu", "".join("\t".join([*row, *"_" * 8]) + "\n" for row in rows))
    assert parts(line_at(path, 2, 3)) == ("prix ", "du", " ", "pain", "")
    assert "".join(parts(line_at(path, 1, 2))) == "prix du pain"
