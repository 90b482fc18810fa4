"""Sentiment analysers, found by name and imported only when asked for.

A spec is the name of a module here, or a user's own function: `path/to/file.py:function` or
`package.module:function`. Modules whose names start with an underscore are shared parts.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from parsec_text.analysers._user_code import function_file, load_function
from parsec_text.errors import InputError

if TYPE_CHECKING:
    from parsec_text.analysers._function import FunctionAnalyser
    from parsec_text.analysers.base import Analyser

__all__ = [
    "PANEL",
    "FunctionAnalyser",
    "analyser_file",
    "analyser_name",
    "analyser_names",
    "load_analyser",
]

PANEL = ("char_lm", "enhanced_nb", "maxent", "multinomial_nb", "vader", "textblob", "afinn")
_FOLDER = Path(__file__).parent


def analyser_names() -> list[str]:
    """The built-in analysers, in alphabetical order."""
    return sorted(path.stem for path in _FOLDER.glob("[a-z]*.py") if path.stem != "base")


def analyser_name(spec: str) -> str:
    """The name that tables show."""
    return _parse(spec)[1]


def analyser_file(spec: str) -> Path:
    """The source file, so that a workflow can rerun when it changes."""
    place, name = _parse(spec)
    return function_file(place) if place else _FOLDER / f"{name}.py"


def load_analyser(spec: str) -> "Analyser":
    """A new, unfitted analyser."""
    from parsec_text.analysers._function import FunctionAnalyser
    from parsec_text.analysers.base import Analyser

    place, name = _parse(spec)
    if place:
        return FunctionAnalyser(load_function(place, name))
    module = import_module(f"{__name__}.{name}")
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Analyser)
        and value.__module__ == module.__name__
    ]
    if len(classes) != 1:
        raise InputError(f"{module.__file__}: expected one Analyser class, found {len(classes)}.")
    return classes[0]()


def _parse(spec: str) -> tuple[str, str]:
    """The user's file or module (empty for a built-in analyser), and the name."""
    place, _, name = spec.rpartition(":")
    if (place and name.isidentifier()) or spec in analyser_names():
        return place, name
    raise InputError(
        f"Unknown analyser {spec!r}. Choose from {', '.join(analyser_names())}, "
        "or give your own as path/to/file.py:function or package.module:function."
    )


def __getattr__(name: str) -> object:
    # It needs numpy, which listing names should not pay for.
    if name == "FunctionAnalyser":
        return import_module(f"{__name__}._function").FunctionAnalyser
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
