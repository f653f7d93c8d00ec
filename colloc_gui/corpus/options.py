"""How corpus files are to be read. None leaves a choice to be found from each file."""

import codecs
import re
from dataclasses import dataclass

from colloc_gui.common.errors import OptionError

# Word, PDF and spreadsheet files cannot be mistaken, so there is no choosing them.
FORMATS = {
    "text": "Plain text",
    "conllu": "CoNLL",
    "vertical": "Vertical",
    "tagged": "word/TAG",
    "xml": "XML",
    "html": "HTML",
    "jsonl": "JSON Lines",
    "csv": "CSV",
}
LAYOUTS = {"paragraphs": "A paragraph a line", "sentences": "A sentence a line", "wrapped": "Hard-wrapped lines"}
TAGSETS = {
    "universal": "Universal",
    "penn": "Penn",
    "brown": "Brown",
    "claws": "CLAWS",
    "stts": "STTS",
    "prague": "Prague",
    "generic": "Abbreviated names",
}
_LISTED_AS = {"hr": "hbs", "bs": "hbs", "sr": "hbs", "no": "nb"}
IGNORED = "-"
ROLES = ("form", "lemma", "lempos", "tag", "feats", "id", "head", "relation", "misc", IGNORED)


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    format: str | None = None
    layout: str | None = None
    tokenised: bool | None = None
    columns: str | None = None  # a role for each column, with commas between
    tagset: str | None = None
    text_column: str | None = None
    subcorpus: tuple[str, ...] = ()  # NAME=VALUE; a document needs one of the values of each name

    def __post_init__(self) -> None:
        if isinstance(self.subcorpus, str):
            object.__setattr__(self, "subcorpus", (self.subcorpus,))
        if isinstance(self.columns, tuple):
            object.__setattr__(self, "columns", ",".join(self.columns))
        if self.language:
            if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", self.language.lower())):
                raise OptionError(f"language must be a code such as en or cs, not {self.language!r}")
            object.__setattr__(self, "language", _LISTED_AS.get(code[1], code[1]))
        for name, choices in (("format", FORMATS), ("layout", LAYOUTS), ("tagset", TAGSETS)):
            if getattr(self, name) not in (None, *choices):
                raise OptionError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")
        for condition in self.subcorpus:
            if not condition.partition("=")[0] or "=" not in condition:
                raise OptionError(f"a subcorpus is chosen as NAME=VALUE, such as genre=news, not {condition!r}")
        self._check_encoding()
        self._check_columns()

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(role.strip().lower() for role in self.columns.split(",")) if self.columns else ()

    def _check_encoding(self) -> None:
        try:
            codecs.lookup(self.encoding or "utf-8")
            "".encode(self.encoding or "utf-8")  # Refuses codecs that are not for text.
        except (LookupError, ValueError):
            raise OptionError(f"there is no encoding called {self.encoding!r}: try utf-8 or cp1252") from None

    def _check_columns(self) -> None:
        used = [role for role in self.roles if role != IGNORED]
        if unknown := set(used) - set(ROLES):
            raise OptionError(f"a column is one of {', '.join(ROLES)}, not {min(unknown)!r}")
        if self.roles and ("form" not in used or len(set(used)) < len(used)):
            raise OptionError("the columns need one form, and can hold nothing twice")
        if ("head" in used) != ("relation" in used):
            raise OptionError("the columns need both head and relation, or neither")
