"""The files that each summary makes. Snakemake reads this, so it imports nothing heavy."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from parsec_text.errors import InputError
from parsec_text.summary.names import NEURAL_ANALYSER, PAPER_TABLES
from parsec_text.summary.plan import Plan

ALWAYS = ("accuracy", "curves")
DATA = ("csv",)
READABLE = ("csv", "md")
TYPESET = ("csv", "md", "tex")


@dataclass(frozen=True)
class Item:
    """A file under the study's folder; `caption` names a file in workflow/report/."""

    path: PurePosixPath
    title: str
    caption: str

    @property
    def labels(self) -> dict[str, str]:
        return {"item": self.title, "format": self.path.suffix[1:].upper()}


def _table(name: str, title: str, formats: tuple[str, ...] = DATA, caption: str = "") -> list[Item]:
    return [
        Item(PurePosixPath(f"tables/{name}.{suffix}"), title, f"tables/{caption or name}.rst")
        for suffix in formats
    ]


def _figure(name: str, title: str, caption: str = "") -> list[Item]:
    return [
        Item(PurePosixPath(f"figures/{name}.{suffix}"), title, f"figures/{caption or name}.rst")
        for suffix in ("png", "pdf")
    ]


def items(summary: str, plan: Plan) -> list[Item]:
    """Everything that the module `parsec_text.summary.<summary>` writes for this plan."""
    if summary == "paper" and "parsec" not in plan.methods:
        raise InputError("summaries has paper, which needs parsec among the methods")
    if summary == "neural" and NEURAL_ANALYSER not in plan.analysers:
        raise InputError(f"summaries has neural, which needs {NEURAL_ANALYSER} among the analysers")
    groups = {
        "accuracy": [
            _table("accuracy", "Accuracy by analyser"),
            _table("panel", "Panel mean"),
            _table("compressors", "Compressors"),
        ],
        "curves": [
            _figure("tradeoff", "Trade-off"),
            _figure("tradeoff_by_analyser", "Trade-off by analyser"),
            *(
                _figure(f"heatmap_{method}", f"Data set by analyser: {method}", "heatmap")
                for method in plan.mapped_methods
            ),
        ],
        "paper": [
            *(
                _table(
                    f"paper_table_{number}", f"Table {number}: band {band}", TYPESET, "paper_table"
                )
                for number, band in PAPER_TABLES.items()
                if band in plan.bands.get("parsec", ())
            ),
            _table("paper_comparison", "Ours beside the paper", TYPESET),
            _table("paper_departures", "Departures from the paper"),
            _table("paper_claims", "The paper's claims", TYPESET),
            _table("within_loss", "Most compression within a loss", TYPESET),
            _table("improved_cells", "Cells that improved", TYPESET),
            _table("example_rules", "Example rules", TYPESET),
            _figure("paper_figure_2", "Figure 2"),
            _figure("paper_comparison", "Ours beside the paper, plotted"),
            _figure("convergence", "Convergence"),
        ],
        "comparison": [
            _table("overview", "Overview", READABLE),
            _table("paired_tests", "Paired tests"),
            _table("targets", "Targets", READABLE),
            _table("timing_methods", "Fitting time and speed"),
            _table("timing_targets", "Target for fitting time"),
        ],
        "transfer": [_table("transfer", "Transfer"), _figure("transfer", "Transfer heat map")],
        "neural": [
            _table("tokens", "Subword tokens saved"),
            _figure("tradeoff_neural", "Trade-off for DistilBERT"),
        ],
        "ablation": [
            _table("ablation", "Variants against their base"),
            _table("seed_spread", "Spread over seeds", TYPESET),
            _figure("ablation", "Variants, plotted"),
        ],
    }
    return [item for group in groups[summary] for item in group]
