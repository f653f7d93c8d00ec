"""Colloc: find, judge and publish collocations. The functions here return pandas data frames."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use, so that starting the window or asking for --help pays for none of them.
_HOMES = {
    "CollocError": "common.errors",
    "extract": "api.extraction",
    "score": "api.extraction",
    "evaluate": "api.evaluation",
    "score_compositionality": "api.compositionality",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
