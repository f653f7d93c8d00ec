"""Which spaCy models are installed, and how to get one. Nothing here imports spaCy, which takes seconds."""

import importlib
import shlex
import sys
from importlib.metadata import entry_points
from importlib.util import find_spec

from colloc_gui.common.errors import CollocError

# The languages for which spaCy publishes a small model with a parser, and the genre in that model's name.
_GENRES = dict.fromkeys(("en", "zh"), "web") | dict.fromkeys(
    "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk".split(),  # noqa: SIM905
    "news",
)


def has_spacy() -> bool:
    importlib.invalidate_caches()  # It may have been installed since the app started.
    return find_spec("spacy") is not None


def installed_models(language: str) -> list[str]:
    """The models for this language, or all of them if it is unknown."""
    names = entry_points(group="spacy_models").names if has_spacy() else set()
    return sorted(name for name in names if not language or name.split("_")[0] == language)


def install_commands(language: str) -> list[str]:
    """What to run in a terminal so that this language can be parsed. Empty if no command would help."""
    if getattr(sys, "frozen", False) or (language or "en") not in _GENRES:
        return []
    # Quoted, a path is only a string to PowerShell unless & comes first.
    python = f'& "{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
    download = f"{python} -m spacy download {language or 'en'}_core_{_GENRES[language or 'en']}_sm"
    return [download] if has_spacy() else [f"{python} -m pip install spacy", download]


def why_no_model(language: str) -> str:
    if getattr(sys, "frozen", False):
        return "This bundle does not include spaCy. Install Colloc with pip to parse, or parse elsewhere to CoNLL-U."
    if not install_commands(language):
        return (
            f"spaCy publishes no model for the language '{language}'. "
            "Choose the folder of one from elsewhere, or parse with a tool such as UDPipe and open its CoNLL-U."
        )
    return "No spaCy model for this language is installed." if has_spacy() else "spaCy is not installed."


def chosen_model(model: str | None, language: str) -> str:
    """The model that was asked for, or else the one installed for the language."""
    if model and has_spacy():
        return model
    if not language and has_spacy():
        raise CollocError("the language of the corpus could not be told: name it, or name a model")
    if models := installed_models(language):
        return models[0]
    commands = " ; ".join(install_commands(language))
    raise CollocError(why_no_model(language) + (f" Run: {commands}" if commands else ""))
