"""What every script does around its stage."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from parsec_text.errors import InputError


@contextmanager
def logged(path: str) -> Iterator[list[str]]:
    """Write the lines added to the list to the log. Bad input or a full disk is one line more."""
    lines: list[str] = []
    try:
        yield lines
    except (InputError, OSError) as error:
        lines.append(f"Error: {error}")
        sys.exit(lines[-1])
    finally:
        Path(path).write_text("".join(f"{line}\n" for line in lines), "utf-8")
