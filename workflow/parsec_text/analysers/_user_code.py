"""Find and import a user's own function."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from parsec_text.errors import InputError


def function_file(place: str) -> Path:
    """The source file of `path/to/file.py` or `package.module`."""
    if place.endswith(".py"):
        path = Path(place).expanduser()
        if not path.is_file():
            raise InputError(f"{place}: no such analyser file.")
        return path
    try:
        module = find_spec(place)
    except (ImportError, ValueError):
        module = None
    if module is None or module.origin is None:
        raise InputError(f"No module {place!r} is installed. For a file, give its path with '.py'.")
    return Path(module.origin)


def load_function(place: str, name: str) -> Callable[[list[str]], object]:
    path = function_file(place)
    try:
        module = _run_file(path.resolve()) if place.endswith(".py") else import_module(place)
    except (ImportError, SyntaxError) as error:
        raise InputError(f"{place}: can't be imported: {error}") from error
    function: Callable[[list[str]], object] | None = getattr(module, name, None)
    if not callable(function):
        raise InputError(f"{place}: has no function {name!r}.")
    return function


def _run_file(path: Path) -> ModuleType:
    # The file may import its neighbours, but neither it nor they may shadow an installed module.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    module = ModuleType(f"_parsec_text_user_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    SourceFileLoader(module.__name__, str(path)).exec_module(module)
    return module
