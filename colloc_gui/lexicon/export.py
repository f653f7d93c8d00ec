"""Entries as plain text, a web page, a table or DMLex."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

import polars as pl

from colloc_gui.common.errors import OptionError
from colloc_gui.common.tables import atomic_output, write_table
from colloc_gui.corpus.languages import RIGHT_TO_LEFT
from colloc_gui.lexicon.collocation import Names
from colloc_gui.lexicon.entries import Entry, Example, Listed
from colloc_gui.lexicon.relations import word_class

FORMATS = {
    ".html": "Web page",
    ".xlsx": "Excel workbook",
    ".tsv": "Tab-separated text",
    ".csv": "Comma-separated text",
    ".xml": "DMLex 1.0 XML",
    ".json": "DMLex 1.0 JSON",
}
_STYLE = """body { font: 17px/1.45 Georgia, serif; max-width: 44em; margin: 2em auto; padding: 0 1em; }
h1 { margin-top: 1.2em; } h3 { font-family: sans-serif; font-size: 0.85em; }
@media (prefers-color-scheme: dark) { body { background: #1b1e24; color: #e4e7ec; } }"""
_GREY = 'style="color: #7a8491"'


def _remarks(listed: Listed) -> list[str]:
    longer = listed.longer and f"mostly “{listed.longer}”"
    return [remark for remark in (longer, listed.label and f"label {listed.label}", listed.known and "known") if remark]


def as_text(entries: Iterable[Entry]) -> str:
    lines = []
    for entry in entries:
        lines.append(str(entry.headword))
        for title, members in entry.filled_groups:
            lines += ["", title]
            width = max(len(listed.form) for listed in members)
            for listed in members:
                figures = f"{listed.collocation.frequency:>9,} {listed.score:>8.2f}"
                scored = [listed.form.ljust(width) + figures, *_remarks(listed)]
                lines.append("  " + (listed.form if math.isnan(listed.score) else "  ".join(scored)))
                lines += [f"      {example.text} [{example.source}]" for example in listed.examples]
        lines.append("")
    return "\n".join(lines)


def _example_html(example: Example) -> str:
    return "".join(f"<b>{escape(part)}</b>" if place % 2 else escape(part) for place, part in enumerate(example.parts))


def _html_blocks(entry: Entry, direction: str) -> Iterator[str]:
    pos = entry.headword.pos
    kind = f" <small {_GREY}><i>{escape(word_class(pos))}</i></small>" if pos else ""
    yield f"<h1{direction}>{escape(entry.headword.text)}{kind}</h1>"
    for title, members in entry.filled_groups:
        yield f"<h3{direction} {_GREY}>{escape(title)}</h3>"
        for listed in members:
            notes = ""
            if not math.isnan(listed.score):
                figures = [f"{listed.collocation.frequency:,}", f"{listed.score:.2f}", *_remarks(listed)]
                notes = f" <small {_GREY}>{escape(' · '.join(figures))}</small>"
            yield f'<p{direction} style="margin: 5px 14px 0"><b>{escape(listed.form)}</b>{notes}</p>'
            for example in listed.examples:
                source = f"<small {_GREY}>[{escape(example.source)}]</small>"
                yield f'<p{direction} style="margin: 1px 34px"><i>{_example_html(example)}</i> {source}</p>'


def as_html(entries: Iterable[Entry], language: str) -> str:
    """A fragment that browsers, word processors and Qt all show alike."""
    direction = ' dir="rtl"' if language in RIGHT_TO_LEFT else ""
    return "\n".join(block for entry in entries for block in _html_blocks(entry, direction))


def as_table(entries: Iterable[Entry], score_name: str) -> pl.DataFrame:
    """A row for each collocation. Its examples and their sources follow in pairs of columns."""
    rows = []
    for entry in entries:
        for title, members in entry.groups:
            for listed in members:
                found = listed.collocation
                row = {
                    **{"headword": entry.headword.text, "pos": entry.headword.pos, "group": title},
                    **{"expression": listed.form, "longer_expression": listed.longer, **found.names._asdict()},
                    **{"f_xy": found.frequency, "documents": found.documents, "score": listed.score},
                    **{"category": listed.label, "known": int(listed.known)},
                }
                for number, example in enumerate(listed.examples, 1):
                    row |= {f"example_{number}": example.text, f"source_{number}": example.source}
                rows.append(row)
    texts = ("headword", "pos", "group", "expression", "longer_expression", *Names._fields)
    schema = dict.fromkeys(texts, pl.String) | {"f_xy": pl.Int64, "documents": pl.Int64, "score": pl.Float64}
    schema |= {"category": pl.String, "known": pl.Int64}
    schema |= {name: pl.String for name in max(rows, key=len, default={}) if name not in schema}
    table = pl.DataFrame(rows, schema=schema)
    table = table.drop(name for name in ("x_feats", "y_feats", "longer_expression") if (table[name] == "").all())
    table = table if table["known"].sum() else table.drop("known")
    if score_name and score_name not in table.columns:
        return table.rename({"score": score_name})
    return table.drop("score")


def check_format(path: Path) -> None:
    if path.suffix.lower() not in (*FORMATS, ".htm", ".txt", ""):
        raise OptionError(f"{path.name} must end in one of {', '.join(FORMATS)}")


def write_entries(
    entries: Sequence[Entry], path: Path, language: str, inputs: Iterable[Path], score_name: str = "", raw: bool = False
) -> None:
    """Write in the format that the suffix names."""
    check_format(path)
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm", ".xml", ".json"):
        write_table(as_table(entries, score_name), path, raw, inputs)
        return
    title = str(entries[0].headword) if len(entries) == 1 else "Collocations"
    if suffix in (".xml", ".json"):
        from colloc_gui.lexicon import dmlex

        text = (dmlex.as_xml if suffix == ".xml" else dmlex.as_json)(entries, language, title)
    else:
        text = (
            f'<!DOCTYPE html>\n<html lang="{escape(language)}">\n<head>\n<meta charset="utf-8">\n'
            f'<meta name="generator" content="Colloc">\n<title>{escape(title)}</title>\n<style>\n{_STYLE}\n</style>\n'
            f"</head>\n<body>\n{as_html(entries, language)}\n</body>\n</html>\n"
        )
    with atomic_output(path, inputs) as temporary:
        temporary.write_text(text, encoding="utf-8")
