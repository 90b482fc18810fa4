"""Imports go one way."""

import re
from pathlib import Path

import parsec_text

LAYERS = [
    "files",
    "corpus",
    "text",
    "analysers",
    "methods",
    "statistics",
    "study",
    "summary",
    "report",
    "tool",
    "cli",
]


def test_no_package_imports_one_that_comes_after_it():
    root, backwards = Path(parsec_text.__file__).parent, []
    for path in set(root.rglob("*.py")) - {root / "__init__.py"}:
        own = path.relative_to(root).parts[0].removesuffix(".py")
        allowed = LAYERS[: LAYERS.index(own) + 1] if own in LAYERS else []
        for used in re.findall(r"(?:from|import) parsec_text\.(\w+)", path.read_text()):
            if used in LAYERS and used not in allowed:
                backwards.append(f"{path.relative_to(root)} imports {used}")
    assert backwards == []
