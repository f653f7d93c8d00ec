import gzip
import io
import pickle
import random
import zipfile

import pytest
from click.testing import CliRunner

from colloc_gui.cli.extract import command
from colloc_gui.common.errors import InputError, OptionError
from colloc_gui.corpus.faults import BadInput
from colloc_gui.corpus.options import ReadOptions
from colloc_gui.corpus.readers import blocks, columns, sources
from colloc_gui.corpus.readers.formats import open_source, read_block
from colloc_gui.corpus.shard import SENTENCE_START
from tests.corpus.reading import EVERY_FORMAT, FORMS, read, sentences, spaced, written
from tests.corpus.test_formats import SAMPLES

CONLLU = EVERY_FORMAT["conllu"].encode()


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"),
    [
        ("conllu", b"\tsign\t_\tNNS\t_\t1\tdep\t_\t_", b"\tsign", 10, "10 columns"),
        ("conllu", b"\tsign\t", b"\tsi\tgn\t", 10, "more than 10"),
        ("conllu", b"NNS\t_\t1", b"NNS\t_\t99", 10, "HEAD"),
        ("conllu", b"2\tsigns", b"7\tsigns", 10, "must run"),
        ("conllu", b"2\tsigns", b"two\tsigns", 10, "not a number"),
        ("conllu", b"2\tsigns", b"2\tsi\xffns", 10, "encoding"),
        ("vertical", b"signs\tNNS\tsign", b"signs", 11, "3 columns"),
        ("slash", b"signs/NNS", b"signs", 2, "no tag"),
        ("text", b"signs", b"si\xffns", 2, "encoding"),
        ("jsonl", b'1, "text"', b'1 "text"', 2, "JSON"),
        ("csv", b"\n1,", b"\n1,2,", 3, "more cells"),
    ],
)
def test_a_malformed_sentence_is_named_and_can_be_left_out(tmp_path, name, old, new, line, cause):
    path = written(tmp_path / "corpus", EVERY_FORMAT[name].encode().replace(old, new, 1))
    with pytest.raises(BadInput, match=f"corpus, line {line}: .*{cause}") as caught:
        read(path, encoding="utf-8")
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults
    corpus = read(path, encoding="utf-8", skip_bad=True)
    assert sentences(corpus) == [FORMS[0], *FORMS[2:]] and len(corpus.skipped) == 1


def test_every_bad_sentence_is_listed_at_its_own_line_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    monkeypatch.setattr(blocks, "SAMPLE_BYTES", 300)
    with pytest.raises(BadInput) as caught:
        read(written(tmp_path / "c", CONLLU.replace(b"VBZ\t_\t2", b"VBZ\t_\t9") * 2))
    assert [fault.line for fault in caught.value.faults] == [4, 28, 52, 76]


@pytest.mark.parametrize(
    "content",
    [
        CONLLU[:-12],
        CONLLU + b"# text = Red tape.\n1\tRed\tred\t_\tJJ\t_\t0\troot\t_\t_\n",
        EVERY_FORMAT["vertical"].encode()[:-18],
        EVERY_FORMAT["tei"].encode()[:-30],
        gzip.compress(CONLLU)[:-20],
        (SAMPLES / "page.docx").read_bytes()[:-200],
        (SAMPLES / "page.pdf").read_bytes()[:3000],
    ],
    ids=["mid-line", "at a line end", "vertical", "xml", "gzip", "docx", "pdf"],
)
def test_a_cut_off_file_is_not_taken_for_whole(tmp_path, content):
    with pytest.raises(InputError, match=r"columns|middle of a sentence|cut off|well-formed"):
        read(written(tmp_path / "c", content))


def test_an_unreadable_file_is_reported_and_does_not_sink_its_folder(tmp_path):
    written(tmp_path / "a.txt", "red tape")
    noise = written(tmp_path / "b.txt", random.Random(0).randbytes(5000))
    written(tmp_path / "c.doc", b"\xd0\xcf\x11\xe0" + bytes(100))
    corpus = read(tmp_path)
    assert spaced(corpus) == ["red tape"]
    assert ["not text" in corpus.skipped[0], "save it as .docx" in corpus.skipped[1]] == [True, True]
    with pytest.raises(InputError, match=r"b\.txt: this is not text"):
        read(tmp_path / "a.txt", noise)


def test_the_command_goes_on_only_when_told_to(tmp_path):
    path = written(tmp_path / "c.conllu", CONLLU.replace(b"NNS\t_\t1", b"NNS\t_\t99"))
    arguments = [str(path), "-o", str(tmp_path / "out.tsv"), "--measures", "table", "--min-freq", "1"]
    assert "--skip-bad" in str(CliRunner().invoke(command, arguments).exception)
    assert not (tmp_path / "out.tsv").exists()
    result = CliRunner().invoke(command, [*arguments, "--skip-bad"])
    assert result.exit_code == 0 and "Skipped 2" in result.output


def test_limits_of_lines_sentences_nesting_and_expansion(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "LONGEST_LINE_BYTES", 100_000)
    monkeypatch.setattr(columns, "LONGEST_SENTENCE", 6)
    monkeypatch.setattr(sources, "FREE_EXPANSION_BYTES", 10_000)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "word\n" * 200_000)
    for content, cause in (
        ("red tape\n" + "word " * 30_000, "line 2: a line or sentence is over"),
        (CONLLU, "line 9: a sentence has over 6 tokens"),
        ("<?xml version='1.0'?>" + "<a>" * 2000, "nested more than"),
        (gzip.compress(b"word\n" * 200_000), "200 times its size"),
        (bomb.getvalue(), "200 times its size"),
    ):
        with pytest.raises(InputError, match=cause):
            read(written(tmp_path / cause[-9:].strip(), content))


def test_entities_and_archive_paths_reach_nothing_outside(tmp_path):
    secret = written(tmp_path / "secret.txt", "hidden words")
    with pytest.raises(InputError, match="refers to another file"):
        read(written(tmp_path / "a.xml", f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]><a>one &x; two</a>'))
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="amplification"):
        read(written(tmp_path / "b.xml", f'<!DOCTYPE a [<!ENTITY e0 "laugh laugh ">{entities}]><a>&e9;</a>'))
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("../out.txt", "red tape")
    assert read(tmp_path / "c.zip").documents["file"].to_list() == [str(tmp_path / "c.zip" / "out.txt")]
    assert not list(tmp_path.parent.glob("out.txt"))


@pytest.mark.parametrize(
    "options",
    [{"encoding": "hex"}, {"language": "English"}, {"columns": "tag"}, {"columns": "form,head"}, {"subcorpus": ("a",)}],
)
def test_an_unusable_option_is_refused(options):
    with pytest.raises(OptionError):
        ReadOptions(**options)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 3, 12))):
        at, size = rng.randrange(len(data) + 1), rng.choice((0, 1, 1, 8, 60, 5000))
        odd = rng.choice(
            [
                *b'\t \n \n\n " < > # _ / - 0 1-2 1.1 &#0; &#xD800; \xff \0 \xc2\xad </s> <g/> <doc> [ {'.split(b" "),
                b" ",
                b"9" * 12,
            ]
        )
        data[at : at + size] = rng.choice((odd, odd, b"", rng.randbytes(2), data[max(0, at - 40) : at]))
    return bytes(data)


def read_without_cache(path, options):
    def visit(source):
        opened = open_source(source, options, lambda _: None)
        for piece in blocks.pieces(source.name, opened.chunks, opened.dialect.cuts):
            shards.append(read_block([piece], opened.dialect))

    shards = []
    sources.visit_sources(path, visit, lambda _: None, lambda _: None)
    return shards


def fuzz(path, seed):
    rng = random.Random(seed)
    packed = [gzip.compress(CONLLU, mtime=0), *((SAMPLES / f"page.{kind}").read_bytes() for kind in ("docx", "html"))]
    data = rng.choice([*map(str.encode, EVERY_FORMAT.values()), *packed])
    chosen = [{"format": name} for name in ("conllu", "vertical", "tagged", "xml", "html", "jsonl", "csv")]
    chosen += [{"encoding": "utf-8"}, {"layout": "wrapped"}, {"columns": "id,form,tag,head,relation"}]
    options = ReadOptions(**rng.choice(chosen) if rng.random() < 0.4 else {})
    for shard in read_without_cache(written(path, mutated(data, rng)), options):
        assert len(shard.marks) == len(shard.tokens) and len(shard.heads) in (0, len(shard.tokens))
        assert shard.types["form"][shard.tokens].null_count() == 0
        assert not len(shard.tokens) or shard.marks[0] & SENTENCE_START
        sentence = (shard.marks & SENTENCE_START).cumsum()
        assert all(sentence[token + int(head)] == sentence[token] for token, head in enumerate(shard.heads))


def test_fuzzing_gives_sound_shards_or_our_own_faults(tmp_path):
    for seed in range(400):
        fuzz(tmp_path / "c", seed)
