"""Say whether the tables that you computed match the committed ones, and which cells differ."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from parsec_text.errors import InputError
from parsec_text.report.cells import Cells
from parsec_text.report.differences import INTERVAL_TOLERANCE, TOLERANCE, Comparison
from parsec_text.summary import receipts

MATCHES, DIFFERS, NOT_COMPARED = 0, 1, 2
SHOWN = 40
# Its rows are those of whichever data set a study has first.
NOT_BY_DATASET = ("example_rules.csv",)


def compare_study(study: Path, against: Path | None, dataset: str | None) -> Comparison:
    """`study` is a folder such as results/paper."""
    made = set(filter(_is_compared, receipts.tables_made_here(study)))
    if not made:
        raise InputError(f"it has not been run here: no job wrote the tables in {study}")
    reference = _committed(study) if against is None else _in_folder(against, study)
    ours = {name: Cells.read(study / "tables" / name) for name in made}
    if dataset is not None:
        ours, reference = _own_rows(ours, dataset), _own_rows(reference, dataset)
        for side, tables in (("this run", ours), ("the reference", reference)):
            if not tables:
                raise InputError(f"{side} has no rows of the data set {dataset!r}")
    if foreign := [name for name in reference if name not in made]:
        raise InputError(
            f"this run did not write {', '.join(sorted(foreign))}. It is unfinished, or has other"
            " summaries or bands, or the files were replaced afterwards"
        )
    comparison = Comparison()
    for name in sorted(ours.keys() | reference.keys()):
        if name in ours and name in reference:
            comparison.add(name, ours[name], reference[name])
        else:
            side = "this run" if name in ours else "the reference"
            comparison.differences.append(f"{name}: only {side} has these rows")
    if not comparison.cells and not comparison.differences:
        raise InputError("the tables have no cells")
    return comparison


def _is_compared(name: str) -> bool:
    return name.endswith(".csv") and not name.startswith("timing")


def _own_rows(tables: dict[str, Cells], dataset: str) -> dict[str, Cells]:
    """The rows that depend on no other data set."""
    own = {}
    for name, table in tables.items():
        rows = [r for r in table.rows if r.get("dataset") == r.get("source", dataset) == dataset]
        if rows and name not in NOT_BY_DATASET:
            own[name] = Cells(table.columns, rows)
    return own


def _committed(study: Path) -> dict[str, Cells]:
    listed = _git(study, "ls-tree", "-z", "--name-only", "HEAD", "tables/").decode().split("\0")
    names = list(filter(_is_compared, (PurePosixPath(path).name for path in listed)))
    if not names:
        raise InputError("it has no committed tables; name others with --against")
    return {name: Cells.parse(_git(study, "show", f"HEAD:./tables/{name}"), name) for name in names}


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        raise InputError("git can't read HEAD here; name a folder with --against") from None


def _in_folder(against: Path, study: Path) -> dict[str, Cells]:
    for folder in (against / study.name / "tables", against / "tables", against):
        if paths := [path for path in folder.glob("*.csv") if _is_compared(path.name)]:
            if folder.samefile(study / "tables"):
                raise InputError(f"{against} holds this run's own tables")
            return {path.name: Cells.read(path) for path in paths}
    raise InputError(f"{against} has no tables of it")


def _studies_run(results: Path, against: Path | None) -> list[str]:
    """The studies that were run here and have something to be compared with."""
    names = []
    for study in sorted(path.parent for path in results.glob("*/tables")):
        if not (study / receipts.FOLDER).is_dir():
            print(f"{study.name}: skipped: it has not been run here")
            continue
        try:
            _committed(study) if against is None else _in_folder(against, study)
        except InputError as error:
            print(f"{study.name}: skipped: {error}")
        else:
            names.append(study.name)
    return names


def _tell(name: str, options: argparse.Namespace) -> int:
    try:
        found = compare_study(options.results / name, options.against, options.dataset)
    except InputError as error:
        print(f"{name}: not compared: {error}")
        return NOT_COMPARED
    subject = name if options.dataset is None else f"{name} ({options.dataset} only)"
    if not found.differences:
        print(
            f"{subject}: matches. {found.cells - found.tolerated:,} cells are identical and"
            f" {found.tolerated:,} within the tolerance"
            f" ({TOLERANCE} points; {INTERVAL_TOLERANCE} for an interval's end)."
        )
        return MATCHES
    print(
        f"{subject}: differs in {len(found.differences):,} places; {found.cells:,} cells compared"
    )
    shown = found.differences if options.all else found.differences[:SHOWN]
    print(*(f"  {line}" for line in shown), sep="\n")
    if hidden := len(found.differences) - len(shown):
        print(f"  and {hidden:,} more, which --all lists")
    return DIFFERS


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m parsec_text.report.check", description=__doc__)
    add = parser.add_argument
    add("studies", nargs="*", metavar="STUDY", help="default: those that were run here")
    add("--against", type=Path, metavar="FOLDER", help="compare with these, and not git's HEAD")
    add("--dataset", metavar="NAME", help="compare only this data set's own rows")
    add("--results", type=Path, default=Path("results"), metavar="FOLDER", help="where the run is")
    add("--all", action="store_true", help=f"list every difference, not only the first {SHOWN}")
    options = parser.parse_args(arguments)
    names = options.studies or _studies_run(options.results, options.against)
    if not names:
        print(f"Nothing was compared: no study in {options.results} has a run and a reference.")
        return NOT_COMPARED
    outcomes = [_tell(name, options) for name in names]
    return DIFFERS if DIFFERS in outcomes else max(outcomes)


if __name__ == "__main__":
    sys.exit(main())
