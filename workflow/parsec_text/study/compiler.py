"""A cache of compiled code that jobs can share.

numba's own is not safe for that. Two processes can give one data file to different signatures; a
process killed after writing the index leaves it pointing at older code; and a change to a
constant in another module goes unnoticed. So each version of the code gets its own folder, and
jobs take turns in it. Whoever waits finds the work done.
"""

import atexit
import fcntl
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parsec_text.study.software import Software


def share_compiler(software: "Software") -> Callable[[], float]:
    """Call this before numba is imported. Returns a clock that stands still during compiling."""
    if "numba" not in software["libraries"]:
        return time.perf_counter
    name = hashlib.sha256(" ".join(software["code"][1:]).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or ".snakemake/numba").resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(lock, fcntl.LOCK_UN)
    except OSError:
        # On a file system without locks, each job compiles for itself.
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder)
        lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)

    from numba.core import event, registry

    # These imports would otherwise happen during the first turn, and keep other jobs waiting.
    registry.cpu_target.target_context.refresh()
    turns = _Turns(lock)
    methods = {"on_start": turns.take, "on_end": turns.give_back}
    event.register("numba:compiler_lock", type("Turns", (event.Listener,), methods)())
    return lambda: time.perf_counter() - turns.seconds


class _Turns:
    """Holds a file's lock for as long as numba holds its own, which it takes recursively."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.depth = 0
        self.seconds = 0.0

    def take(self, _: object) -> None:
        self.depth += 1
        if self.depth == 1:
            self.seconds -= time.perf_counter()
            fcntl.flock(self.descriptor, fcntl.LOCK_EX)

    def give_back(self, _: object) -> None:
        self.depth -= 1
        if self.depth == 0:
            fcntl.flock(self.descriptor, fcntl.LOCK_UN)
            self.seconds += time.perf_counter()
