"""The reproduction: the paper's tables and figure from our results, beside its own."""

from pathlib import Path

import pandas as pd

from parsec_text.summary import paper_figures, paper_tables, plotting
from parsec_text.summary.files import Files
from parsec_text.summary.names import PAPER_TABLES
from parsec_text.summary.plan import Plan


def summarise(plan: Plan, files: Files) -> None:
    beside = paper_tables.Beside.read(files)
    for number, band in PAPER_TABLES.items():
        if band in plan.bands["parsec"]:
            make = paper_tables.averages_table if number == 2 else paper_tables.changes_table
            files.write(f"paper_table_{number}", make(beside, band))
    files.write("paper_comparison", paper_tables.comparison_table(beside))
    files.write("paper_departures", beside.departures)
    files.write("paper_claims", paper_tables.claims_table(beside))
    files.write("within_loss", paper_tables.within_loss_table(beside))
    files.write("improved_cells", paper_tables.improved_table(beside))

    compressors = _parsec_compressors(files)
    first = {band: paths[0] for band, paths in compressors.items()}
    files.write("example_rules", paper_tables.example_rules_table(first, plan.seed))
    logs = [
        pd.read_csv(path.with_suffix(".log.csv")).assign(band=band)
        for band, paths in compressors.items()
        for path in paths
    ]
    plotting.save(paper_figures.figure_2(beside), files, "paper_figure_2")
    plotting.save(paper_figures.comparison(beside), files, "paper_comparison")
    convergence = paper_figures.convergence(pd.concat(logs, ignore_index=True))
    plotting.save(convergence, files, "convergence")


def _parsec_compressors(files: Files) -> dict[int, list[Path]]:
    """By band, the files that each fits.csv lists; the same job wrote them beside it."""
    found: dict[int, list[Path]] = {}
    for fits in files.paths("fits"):
        if fits.parents[1].name == "parsec":
            found.setdefault(int(fits.parent.name), []).extend(
                fits.with_name(f"fold{fold}.json") for fold in sorted(pd.read_csv(fits)["fold"])
            )
    return dict(sorted(found.items()))
