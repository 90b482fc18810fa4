"""Sentiment analysers, found by name and imported only when asked for.

A spec is the name of a module here, `openai:MODEL`, `hf:MODEL`, or a user's own function:
`path/to/file.py:function` or `package.module:function`. Modules whose names start with an
underscore are shared parts.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from parsec_text.analysers._user_code import function_file, load_function
from parsec_text.disk.digest import code_digest
from parsec_text.errors import InputError

if TYPE_CHECKING:
    from parsec_text.analysers._function import FunctionAnalyser
    from parsec_text.analysers.base import Analyser

__all__ = [
    "OPTIONS",
    "PANEL",
    "FunctionAnalyser",
    "analyser_file",
    "analyser_kind",
    "analyser_name",
    "analyser_names",
    "is_hosted",
    "load_analyser",
]

PANEL = ("char_lm", "enhanced_nb", "maxent", "multinomial_nb", "vader", "textblob", "afinn")
OPTIONS = {
    "built-in": (),
    "function": ("classes", "cache"),
    "hf": ("classes",),
    "openai": ("classes", "prompt", "request", "timeout", "parallel"),
}
"""The options that each kind of analyser takes."""
_FOLDER = Path(__file__).parent
_MODULES = {"hf": "_hugging_face", "openai": "_chat"}


def analyser_names() -> list[str]:
    """The built-in analysers, in alphabetical order."""
    return sorted(path.stem for path in _FOLDER.glob("[a-z]*.py") if path.stem != "base")


def analyser_kind(spec: str) -> str:
    """A key of `OPTIONS`."""
    place = _parse(spec)[0]
    return place if place in _MODULES else "function" if place else "built-in"


def is_hosted(spec: str) -> bool:
    """Whether it names a model on Hugging Face or at an endpoint."""
    kind, colon, _ = spec.partition(":")
    return bool(colon) and kind in _MODULES


def analyser_name(spec: str) -> str:
    """The name that tables show, which is also fit for a file's name."""
    place, name = _parse(spec)
    return re.sub(r"[^\w.-]+", "_", spec) if place in _MODULES else name


def analyser_file(spec: str) -> Path:
    """The source file, so that a workflow can rerun when it changes."""
    place, name = _parse(spec)
    if place and place not in _MODULES:
        return function_file(place)
    return _FOLDER / f"{_MODULES.get(place, name)}.py"


def load_analyser(spec: "str | Analyser", **options: Any) -> "Analyser":
    """A new, unfitted analyser. One that is already loaded is returned as it is."""
    if not isinstance(spec, str):
        return spec
    kind, (place, name) = analyser_kind(spec), _parse(spec)
    if unknown := options.keys() - {*OPTIONS[kind]}:
        raise InputError(f"{spec} takes no option {min(unknown)!r}")
    analyser: Analyser
    if kind == "built-in":
        return _built_in(name)
    if kind == "openai":
        from parsec_text.analysers._chat import ChatAnalyser

        analyser = ChatAnalyser(name, **options)
    elif kind == "hf":
        from parsec_text.analysers._hugging_face import HuggingFaceAnalyser

        analyser = HuggingFaceAnalyser(name, **options)
    else:
        from parsec_text.analysers._function import FunctionAnalyser

        if options.get("cache") is True:
            options["cache"] = f"{name} {code_digest([function_file(place)])}"
        analyser = FunctionAnalyser(load_function(place, name), **options)
    analyser.name = analyser_name(spec)
    return analyser


def _built_in(name: str) -> "Analyser":
    from parsec_text.analysers.base import Analyser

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
    """The user's file or module, "openai" or "hf" (empty for a built-in one), and the name."""
    kind, _, model = spec.partition(":")
    if kind in _MODULES and model.strip():
        return kind, model.strip()
    place, _, name = spec.rpartition(":")
    if (place and name.isidentifier()) or spec in analyser_names():
        return place, name
    raise InputError(
        f"Unknown analyser {spec!r}. Choose from {', '.join(analyser_names())}, "
        "openai:MODEL or hf:MODEL, or give your own as path/to/file.py:function or "
        "package.module:function."
    )


def __getattr__(name: str) -> object:
    # It needs numpy, which listing names should not pay for.
    if name == "FunctionAnalyser":
        return import_module(f"{__name__}._function").FunctionAnalyser
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
