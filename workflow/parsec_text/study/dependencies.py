"""Digests of code, so that a change to a module reruns what depends on it and no more."""

import ast
import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# The libraries whose version can change a result, by the name under which they are imported.
_LIBRARIES = {"sklearn": "scikit-learn"} | {
    name: name
    for name in ("afinn", "nltk", "numpy", "seaborn", "simplemma", "textblob", "vaderSentiment")
}

Finder = Callable[[str], Path | None]


@cache
def code(*modules: str, without: str = "") -> str:
    """A digest of these modules of the library and all that they import, however indirectly.

    `without` is a package whose part in them the job does not use.
    """
    return _digest(map(_fingerprint, imported(*modules, without=without)))


@cache
def imported(*modules: str, without: str = "") -> list[str]:
    def find(module: str) -> Path | None:
        return None if without and module.startswith(without) else _own_source(module)

    return _closure(modules, find)


@cache
def user_code(path: Path, module: str = "") -> str:
    """A digest of a user's file, or of the installed `module` that is in that file.

    It covers what the file imports from its folder or its package, and other packages' versions.
    """
    package = module.partition(".")[0]
    depth = module.count(".") + bool(module and path.name == "__init__.py")
    folder = path.resolve().parents[depth]

    def find(name: str) -> Path | None:
        if name == (module or "__main__"):
            return path
        return _source(folder, name) if package in ("", name.partition(".")[0]) else None

    names = _closure([module or "__main__"], find, with_parents=True)
    sources = [source.read_bytes() for source in map(find, names) if source]
    installed = packages_distributions()
    versions = [version(found).encode() for name in names for found in installed.get(name, ())]
    return _digest([*sources, *sorted(set(versions)), code(*filter(_own_source, names)).encode()])


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def _closure(modules: Iterable[str], find: Finder, *, with_parents: bool = False) -> list[str]:
    names, pending = set(), list(modules)
    while pending:
        if (name := pending.pop()) and name not in names:
            names.add(name)
            pending.append(name.rpartition(".")[0] if with_parents else name.partition(".")[0])
            if source := find(name):
                pending += _imports(source, name)
    return sorted(names)


@cache
def _own_source(module: str) -> Path | None:
    return _source(_PACKAGE.parent, module) if module.startswith(f"{_PACKAGE.name}.") else None


def _source(folder: Path, module: str) -> Path | None:
    path = folder.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


@cache
def _fingerprint(module: str) -> bytes:
    if module in _LIBRARIES:
        return version(_LIBRARIES[module]).encode()
    source = _own_source(module)
    return source.read_bytes() if source else b""


@cache
def _imports(source: Path, module: str) -> list[str]:
    package = module.split(".")[: None if source.name == "__init__.py" else -1]
    return list(_imported_names(ast.parse(source.read_bytes(), source), package))


def _imported_names(node: ast.AST, package: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = package[: len(package) + 1 - node.level] if node.level else []
        origin = ".".join(filter(None, [*base, node.module]))
        yield origin
        yield from (f"{origin}.{alias.name}" for alias in node.names)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imported_names(child, package)
