"""Whether a file has a token a line, and what its columns hold, judged from a sample."""

import re
from collections import Counter
from collections.abc import Sequence

from colloc_gui.corpus.options import IGNORED, ReadOptions
from colloc_gui.corpus.readers.dialect import SENTENCE_TAGS, Dialect
from colloc_gui.corpus.readers.structure import TAG_LINE
from colloc_gui.corpus.readers.tagsets import tagset_of

Rows = Sequence[Sequence[str]]
MOST_COLUMNS = 100

_CONLLU = ("id", "form", "lemma", "tag", IGNORED, "feats", "head", "relation", IGNORED, "misc")
_CONLL_2009 = ("id", "form", "lemma", IGNORED, "tag", IGNORED, "feats", IGNORED, "head", IGNORED, "relation")
_ROLE_OF_NAME = {
    **dict.fromkeys(("form", "word", "token", "wordform"), "form"),
    **dict.fromkeys(("tag", "pos", "upos", "upostag", "xpos", "xpostag"), "tag"),
    **dict.fromkeys(("head", "dephead"), "head"),
    **dict.fromkeys(("id", "ref"), "id"),
    **{"lemma": "lemma", "lempos": "lempos", "feats": "feats", "deprel": "relation", "misc": "misc"},
}
_NAMED_COLUMNS = re.compile(r"(?m)^(?:# *global\.columns *=|<!-- #vrt positional-attributes:) *(.*?)(?:-->)? *$")
_CONLLU_COMMENT = re.compile(r"(?m)^# *(?:sent_id|newdoc|global\.columns)\b")
_ID = re.compile(r"\s*[0-9]{1,9}(?:[-.][0-9]+)?\s*")
_NOT_A_TOKEN = re.compile(rf"{TAG_LINE}|^\s*$|^#[^\t]+\s*$")
_SENTENCE_MARK = re.compile(rf"(?im)^\s*</?(?:{'|'.join(SENTENCE_TAGS)})[\s>]")


def token_rows(sample: str, separator: str | None = "\t") -> list[list[str]]:
    lines = sample.split("\n", 3000)[:3000]
    return [line.rstrip(" ").split(separator, MOST_COLUMNS) for line in lines if not _NOT_A_TOKEN.match(line)]


def _width(rows: Rows) -> int:
    """The commonest, and of those the greatest."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _cells(rows: Rows, index: int) -> list[str]:
    return [row[index].strip() if index < len(row) else "" for row in rows]


def _is_numbered(rows: Rows, least_width: int) -> bool:
    numbered = [row for row in rows if len(row) >= least_width and _ID.fullmatch(row[0])]
    short = sum(len(cell.split()) <= 5 for row in numbered[:200] for cell in row[1:3])
    return len(numbered) > 0.4 * len(rows) and short > 0.9 * len(numbered[:200]) * min(2, least_width - 1)


def _looks_vertical(sample: str, rows: Rows) -> bool:
    """Not text that merely has tabs in it."""
    width = _width(rows)
    spaces = sum(max(cell.count(" ") for cell in row[:3]) for row in rows)
    if spaces >= len(rows) or width > MOST_COLUMNS:
        return False
    if _SENTENCE_MARK.search(sample):
        return True
    regular = sum(len(row) == width for row in rows) > 0.6 * len(rows)
    return regular and (len(rows) >= 10 or bool(_best_tags(rows[-5:], 0, range(1, width))[1]))


def column_format(sample: str, rows: Rows) -> str | None:
    """conllu, vertical or neither."""
    if _CONLLU_COMMENT.search(sample) and (not rows or any(len(row) > 1 for row in rows)):
        return "conllu"
    if _is_numbered(rows, 6) and any(row[0].strip() == "1" for row in rows):
        return "conllu"
    tabbed = [row for row in rows if len(row) > 1 and row[0].strip() and row[1].strip()]
    if len(tabbed) > 0.6 * len(rows):
        return "vertical" if _looks_vertical(sample, tabbed) else None
    # One column. A list of words has neither sentence marks nor punctuation.
    single = [row[0].strip() for row in rows if len(row[0]) < 40 and len(" ".join(row).split()) == 1]
    if (
        not rows
        or len(single) < 0.97 * len(rows)
        or sum(len(word) > 1 and "<" in word for word in single) > 0.1 * len(rows)
    ):
        return None
    marks = sum(word in (".", ",", "?", "!", "。", "，", "।") for word in single)
    return "vertical" if _SENTENCE_MARK.search(sample) or marks > max(1, 0.02 * len(rows)) else None


def has_spaces_for_tabs(sample: str, rows: Rows) -> bool:
    """Whether this is a file of columns that has lost its tabs."""
    if "\t" in sample or not rows or sum(len(row[0]) for row in rows) > 200 * len(rows):
        return False
    rows = token_rows(sample, None)
    width = _width(rows)
    if width < 2 or sum(len(row) == width for row in rows) < 0.9 * len(rows):
        return False
    if width >= 8:
        return _is_numbered(rows, 8) and (
            _CONLLU_COMMENT.search(sample) is not None or bool(_best_tags(rows, 1, [3, 4])[1])
        )
    tags = _cells(rows, 1) + _cells(rows, 2)
    return len(rows) >= 5 and any(map(str.isupper, tags)) and bool(_best_tags(rows, 0, range(1, width))[1])


def with_tabs(line: str) -> str:
    is_token = not _NOT_A_TOKEN.match(line) or re.match(r"# +(#|[A-Z$]{1,5})\s", line)
    return "\t".join(line.split()) + "\n" if is_token else line


def _best_tags(rows: Rows, form: int, candidates: Sequence[int]) -> tuple[int | None, str]:
    """The column with the best-known tags, and its tag set. Universal tags need no mapping, so they come first."""
    words = [row for row in rows if form < len(row) and any(map(str.isalnum, row[form]))]
    found = {index: tagset_of(_cells(words, index)) for index in candidates}
    scores = {index: share + 0.1 * (name == "universal") for index, (name, share) in found.items() if name}
    best = max(scores, key=scores.__getitem__, default=None)
    return best, "" if best is None else found[best][0]


def _lemma_column(rows: Rows, form: int, candidates: Sequence[int]) -> tuple[int, str] | None:
    forms = [cell.lower() for cell in _cells(rows, form)]
    alike = []
    for index in candidates:
        cells = _cells(rows, index)
        known = [(cell, word) for cell, word in zip(cells, forms, strict=True) if cell != "<unknown>"]
        if sum(cell[:2].lower().rstrip("-") == word[:2] for cell, word in known) >= 0.5 * len(known):
            suffixed = sum(re.search(r".-[a-z]$", cell) is not None for cell in cells) > 0.7 * len(cells)
            copy = all(cell.lower() == word for cell, word in known)
            alike.append((copy, index, "lempos" if suffixed else "lemma"))
    return min(alike)[1:] if alike else None


def _guessed_roles(rows: Rows) -> list[str]:
    """Any column that is nothing else may be the tag."""
    roles = ["tag"] * _width(rows)
    form = int(len(roles) > 1 and _is_numbered(rows, 2) and "1" in _cells(rows, 0))
    roles[: form + 1] = ["id", "form"][1 - form :]
    if lemma := _lemma_column(rows, form, range(form + 1, len(roles))):
        roles[lemma[0]] = lemma[1]
    return roles


def _conll_roles(sample: str, rows: Rows) -> list[str]:
    width = _width(
        [row[: len(row) - next((n for n, cell in enumerate(reversed(row)) if cell.strip()), 0)] for row in rows]
    )
    commented = _CONLLU_COMMENT.search(sample) is not None
    heads = [sum(cell.isdecimal() for cell in _cells(rows, index)) for index in (6, 8)]
    if width >= 12 and heads[1] > heads[0]:
        return list(_CONLL_2009)
    roles = [*_CONLLU[:8]] if width == 8 and not commented else [*_CONLLU, *[IGNORED] * (width - len(_CONLLU))]
    roles[4] = "tag"
    return roles


def _settled(roles: list[str], rows: Rows, conll: bool) -> tuple[tuple[str, ...], str]:
    """One column for each role, none that the file leaves empty, and the tag set."""
    if "form" not in roles:
        roles = ["form", *roles[1:]]
    candidates = [index for index, role in enumerate(roles) if role == "tag"]
    tag, tagset = _best_tags(rows, roles.index("form"), candidates)
    if tag is None and conll and candidates and set(_cells(rows, candidates[0])) <= {"_", "", "PUNCT", "SYM"}:
        tag, tagset = candidates[0], "universal"
    for index, role in enumerate(roles):
        unused = (role == "head" or (role == "lemma" and not conll)) and rows and set(_cells(rows, index)) == {"_"}
        if unused or (index != tag if role == "tag" else role in roles[:index]):
            roles[index] = IGNORED
    parsed = "head" in roles and "relation" in roles
    return tuple(role if parsed or role not in ("head", "relation") else IGNORED for role in roles), tagset


def column_dialect(reader: str, sample: str, rows: Rows, options: ReadOptions, known: Sequence[str] = ()) -> Dialect:
    """`known` has the roles where the format fixes them."""
    conll = reader == "conllu"
    names = [cell.strip().lower() for cell in rows[0]] if rows else []
    named_roles = [_ROLE_OF_NAME[name] for name in set(names) if name in _ROLE_OF_NAME]
    header = not known and "form" in named_roles and len(set(named_roles)) >= max(2, 0.6 * len(names))
    rows = rows[header:]
    if options.roles:
        roles, tagset = options.roles, ""
        if "tag" in roles:
            tagset = _best_tags(rows, roles.index("form"), [roles.index("tag")])[1] or "universal"
    else:
        if named := _NAMED_COLUMNS.search(sample):
            names = named[1].lower().split()[:MOST_COLUMNS]
        if header or (named and names):
            found = [_ROLE_OF_NAME.get(name.rstrip("/"), IGNORED) for name in names]
        else:
            found = list(known) or (_conll_roles(sample, rows) if conll else _guessed_roles(rows))
        first_tag = found.index("tag") if "tag" in found else None
        roles, tagset = _settled(found, rows, conll)
        if options.tagset and "tag" not in roles and first_tag is not None:
            roles = (*roles[:first_tag], "tag", *roles[first_tag + 1 :])
    divided = conll or _SENTENCE_MARK.search(sample) or len(re.findall(r"\n[ \t]*\n(?=\S)", sample)) > len(rows) / 150
    layout = "sentences" if divided else "paragraphs"
    return Dialect(reader, layout, options.language or "", roles=roles, header=header, tagset=options.tagset or tagset)
