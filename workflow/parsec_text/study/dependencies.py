"""Digests of code, so that a change to a module reruns what depends on it and no more."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# The libraries whose version can change a result, by the name under which they are imported.
_LIBRARIES = {"sklearn": "scikit-learn"} | {
    name: name
    for name in ("afinn", "nltk", "numpy", "seaborn", "simplemma", "textblob", "vaderSentiment")
}


@cache
def code(*modules: str) -> str:
    """A digest of these modules of the library and all that they import, however indirectly."""
    names, pending = set(), list(modules)
    while pending:
        if (name := pending.pop()) not in names:
            names.add(name)
            pending += _imports(name)
    digest = hashlib.sha256()
    for name in sorted(names):
        digest.update(_fingerprint(name))
    return digest.hexdigest()[:16]


def _source(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != _PACKAGE.name or not parts:
        return None
    path = _PACKAGE.joinpath(*parts)
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


@cache
def _fingerprint(module: str) -> bytes:
    if module in _LIBRARIES:
        return version(_LIBRARIES[module]).encode()
    source = _source(module)
    return source.read_bytes() if source else b""


@cache
def _imports(module: str) -> list[str]:
    source = _source(module)
    found = list(_imported_names(ast.parse(source.read_bytes()).body)) if source else []
    return found + [name.partition(".")[0] for name in found]


def _imported_names(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield str(statement.module)
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)
        else:
            for block in ("body", "orelse", "handlers", "finalbody"):
                yield from _imported_names(getattr(statement, block, []))
