"""Lift the lock that a killed run leaves behind, if it is certain that nothing of it still runs.

Snakemake and each job hold a shared lock on one file, which the system frees however they end.
That proves nothing about other machines or a cluster's queue, so those runs' locks stay.
"""

import fcntl
import os
import shutil
import socket
from contextlib import suppress
from pathlib import Path

_ALIVE = Path(".snakemake/alive")
_LOCKS = Path(".snakemake/locks")


def mark_alive() -> None:
    # Some shared file systems have no locks. Nothing is lifted there.
    with suppress(OSError):
        fcntl.flock(os.open(_ALIVE, os.O_RDWR | os.O_CREAT, 0o666), fcntl.LOCK_SH)


def sign_lock(*, jobs_run_here: bool) -> None:
    """Record where this run's jobs are, beside Snakemake's lock and for as long as that lasts."""
    with suppress(OSError):
        (_LOCKS / (_here() if jobs_run_here else "cluster.owner")).touch()


def lift_dead_lock(results: Path) -> None:
    """Also remove the half-written files that the killed run left in `results`."""
    with suppress(OSError):
        _ALIVE.parent.mkdir(exist_ok=True)
        with _ALIVE.open("a") as alive:
            fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if [owner.name for owner in _LOCKS.glob("*.owner")] == [_here()]:
                for partial in results.rglob(".*.partial"):
                    partial.unlink()
                shutil.rmtree(_LOCKS)
    mark_alive()


def _here() -> str:
    return f"host-{socket.gethostname()}.owner"
