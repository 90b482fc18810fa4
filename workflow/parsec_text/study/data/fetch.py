"""Get a source file from a mirror folder or the web, whole and verified or not at all."""

import gzip
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch

from parsec_text.disk.atomic import write_whole
from parsec_text.errors import InputError


def fetch(
    destination: Path,
    sha256: str,
    urls: tuple[str, ...],
    mirror: Path | None,
    timeout: float = 30,
    retries: int = 3,
) -> str:
    """Put the file at `destination` and return its SHA-256.

    `sha256` has the hashes to accept, with spaces between; if it is empty, any will do.
    `timeout` is the longest silence from a server, in seconds.
    """
    name, tried = destination.name, []
    destination.parent.mkdir(parents=True, exist_ok=True)
    if mirror is not None and (mirror / name).exists():
        try:
            return _keep(mirror / name, sha256, destination)
        except (OSError, _BadCopy) as error:
            tried.append(f"the copy in {mirror} ({error}; replace or delete it)")
            urls = ()
    elif mirror is not None:
        tried.append(f"{mirror / name} (not there)")
    for url in urls:
        with TemporaryDirectory(prefix=".", dir=destination.parent) as folder:
            remote = pooch.Pooch(folder, "", {name: None}, {name: url}, retry_if_failed=retries)
            try:
                path = remote.fetch(name, downloader=pooch.HTTPDownloader(timeout=timeout))
                return _keep(Path(path), sha256, destination)
            except (OSError, _BadCopy) as error:
                tried.append(f"{url} ({error})")
    place = "a folder and name it" if mirror is None else f"{mirror}, or in a folder that you name"
    raise InputError(
        f"Can't fetch {name}. Tried: {'; '.join(tried) or 'nothing, as it has no URL'}. "
        f"To supply it, put a copy in {place} as `mirror` in the config. The demo needs no "
        "download: ./run snakemake -c all --configfile config/demo.yaml"
    )


class _BadCopy(Exception):
    pass


def _keep(path: Path, sha256: str, destination: Path) -> str:
    found: str = pooch.file_hash(str(path))
    if not path.stat().st_size:
        raise _BadCopy("it is empty")
    if sha256 and found not in sha256.lower().split():
        raise _BadCopy(f"its SHA-256 is {found}, not {' or '.join(sha256.split())}")
    if not sha256 and path.suffix == ".gz":
        _check_gzip(path)
    with path.open("rb") as source, write_whole(destination) as file:
        shutil.copyfileobj(source, file)
    return found


def _check_gzip(path: Path) -> None:
    """With no hash to compare, gzip's own checksum still exposes a cut file or an error page."""
    try:
        with gzip.open(path) as file:
            while file.read(1 << 16):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise _BadCopy(f"it is not a whole gzip file: {error}") from error
