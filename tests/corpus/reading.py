"""Reading small files, and the same sentences in every format."""

import csv
import html
import io
import json
from itertools import pairwise

from colloc_gui.common.progress import Progress
from colloc_gui.corpus.indexing import open_corpus
from colloc_gui.corpus.options import ReadOptions

_SENTENCES = (
    "The/the/DT café/café/NN pays/pay/VBZ attention/attention/NN ././.",
    '#/#/SYM signs/sign/NNS &/&/CC "/"/`` marks/mark/NNS count/count/VBP !/!/.',
    "Heavy/heavy/JJ rain/rain/NN ,/,/, strong/strong/JJ tea/tea/NN ././.",
)
TAGGED = [[word.split("/") for word in sentence.split()] for sentence in _SENTENCES] * 2
FORMS = [[form for form, _, _ in sentence] for sentence in TAGGED]
LINES = [" ".join(sentence) for sentence in FORMS]


def read(*paths, **options):
    return open_corpus(paths, ReadOptions(**options), Progress())


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def sentences(corpus, column="form"):
    values = corpus.types[column][corpus.tokens].to_list()
    return [values[start:end] for start, end in pairwise(corpus.sentence_bounds)]


def spaced(corpus, column="form"):
    return [" ".join(sentence) for sentence in sentences(corpus, column)]


def _each(token, before="", after="\n", escape=str):
    return "".join(
        before
        + "".join(token.format(*map(escape, word), n=n, head=n - 1) for n, word in enumerate(sentence, 1))
        + after
        for sentence in TAGGED
    )


def _table(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "Text"), *enumerate(LINES)])
    return text.getvalue()


WITH_TAGS = {
    "conllu": _each("{n}\t{0}\t{1}\t_\t{2}\t_\t{head}\tdep\t_\t_\n", "# sent_id = s\n"),
    "conllu-plus": "# global.columns = ID FORM XPOS LEMMA MINE\n" + _each("{n}\t{0}\t{2}\t{1}\t*\n"),
    "conll-x": _each("{n}\t{0}\t{1}\t{2}\t{2}\t_\t{head}\tdep\n"),
    "conll-2009": _each("{n}\t{0}\t{1}\t_\t{2}\t_\t_\t_\t{head}\t_\tdep\t_\tY\tx\n"),
    "conll-spaces": _each("{n}  {0} {1} _ {2} _ {head} dep _ _\n"),
    "vertical": "<doc>\n" + _each("{0}\t{2}\t{1}\n", "<s>\n", "</s>\n", html.escape) + "</doc>\n",
    "lempos": _each("{0}\t{1}-x\t{2}\n", "<s>\n", "</s>\n"),
    "treetagger": _each("{0}\t{2}\t{1}\n", after=""),
    "with-header": "Word\tLemma\tPOS\n" + _each("{0}\t{1}\t{2}\n"),
    "tei": "<TEI><text>" + _each('<w lemma="{1}" pos="{2}">{0}</w> ', "<s>", "</s>", html.escape) + "</text></TEI>",
    "slash": _each("{0}/{2} "),
    "underscore": _each("{0}_{2} "),
}
WITHOUT_TAGS = {
    "text": "\n".join(LINES),
    "one-column": _each("{0}\n"),
    "wrapped-in-doc": "<doc id='1'>" + "\n".join(LINES) + "</doc>",
    "html": "<html><body>" + "".join(f"<p>{html.escape(line)}" for line in LINES),
    "xml": '<?xml version="1.0"?><book>' + "".join(f"<para>{html.escape(line)}</para>" for line in LINES) + "</book>",
    "jsonl": "".join(json.dumps({"id": n, "text": line}) + "\n" for n, line in enumerate(LINES)),
    "json": json.dumps([{"story": line} for line in LINES], indent=1),
    "json-wrapped": json.dumps({"name": "Some stories", "data": [{"story": line} for line in LINES]}),
    "json-strings": json.dumps(LINES),
    "csv": _table(","),
    "semicolons": "Stories\n\n" + _table(";"),
    "numbered": "".join(f"{n}\t{line}\n" for n, line in enumerate(LINES, 1)),
}
EVERY_FORMAT = WITH_TAGS | WITHOUT_TAGS
