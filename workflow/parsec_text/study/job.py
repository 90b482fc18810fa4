"""What every script does around its stage."""

import gc
import os
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from parsec_text.errors import InputError
from parsec_text.study.restarting import mark_alive

COSTLY_LIBRARIES = frozenset({"pandas", "scipy", "sklearn"})
"""pyarrow, numba and NLTK import these if they can, which takes up to 1.4 s, and work without."""


@contextmanager
def logged(path: str, libraries: Collection[str] = COSTLY_LIBRARIES) -> Iterator[list[str]]:
    """Write the lines added to the list to the log. Bad input or a full disk is one line more.

    Of `COSTLY_LIBRARIES`, the job can import only those in `libraries`.
    """
    mark_alive()
    sys.meta_path.insert(0, _Hider(COSTLY_LIBRARIES.difference(libraries)))
    # Snakemake sets this limit, which BLAS, pyarrow and torch obey, but not those of the rest.
    for limit in ("NUMBA_NUM_THREADS", "RAYON_NUM_THREADS", "ARROW_IO_THREADS"):
        os.environ[limit] = os.environ.get("OMP_NUM_THREADS", "1")
    # Nearly all that a job allocates lives until it ends, so looking for garbage seldom pays.
    gc.set_threshold(200_000)
    lines: list[str] = []
    try:
        yield lines
    except (InputError, OSError) as error:
        lines.append(f"Error: {error}")
        sys.exit(lines[-1])
    except Exception:
        lines.append(traceback.format_exc())
        raise
    finally:
        with suppress(OSError):
            Path(path).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        gc.freeze()


class _Hider:
    def __init__(self, hidden: Collection[str]) -> None:
        self.hidden = hidden

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self.hidden:
            raise ModuleNotFoundError(f"{name} is not among this job's libraries", name=name)
