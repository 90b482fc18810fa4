"""Which cells of two versions of a table differ by more than another processor explains."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from parsec_text.report.cells import NUMBER, Cells, Row

# Three verdicts in a data set's 2,000.
TOLERANCE = Decimal("0.15")
# One changed verdict also changes the bootstrap's draws.
INTERVAL_TOLERANCE = Decimal("0.3")
P_FACTOR, P_FLOOR = 2, Decimal("0.001")
EXACT_TABLES = ("compressors.csv",)
# The columns that say which row this is.
KEYS = (
    *("dataset", "source", "method", "variant", "rival", "base", "band", "fold", "analyser"),
    *("paper_analyser", "loss", "target", "claim", "topic"),
)


@dataclass
class Comparison:
    cells: int = 0
    tolerated: int = 0
    differences: list[str] = field(default_factory=list)

    def add(self, name: str, ours: Cells, reference: Cells) -> None:
        shared = [column for column in reference.columns if column in ours.columns]
        for side, table in (("this run", ours), ("the reference", reference)):
            odd = [column for column in table.columns if column not in shared]
            self.differences += [f"{name}: only {side} has the column {column}" for column in odd]
        keys = [column for column in shared if column in KEYS]
        our_rows, their_rows = _by_key(ours, keys), _by_key(reference, keys)
        for key in their_rows | our_rows:
            place = f"{name}, {key}"
            if key not in our_rows or key not in their_rows:
                side = "this run" if key in our_rows else "the reference"
                self.differences.append(f"{place}: only {side} has this row")
                continue
            for column in (column for column in shared if column not in keys):
                got, expected = our_rows[key][column], their_rows[key][column]
                self.cells += 1
                if got == expected:
                    continue
                if name not in EXACT_TABLES and _close(column, got, expected):
                    self.tolerated += 1
                else:
                    self.differences.append(
                        f"{place}: {column} is {got or 'empty'}, not {expected or 'empty'}"
                    )


def _by_key(table: Cells, keys: list[str]) -> dict[str, Row]:
    seen: Counter[str] = Counter()
    rows = {}
    for row in table.rows:
        key = " ".join(f"{column}={row[column]}" for column in keys if row[column])
        seen[key] += 1
        rows[key if key and seen[key] == 1 else f"{key} #{seen[key]}".strip()] = row
    return rows


def _close(column: str, got: str, expected: str) -> bool:
    if not (NUMBER.fullmatch(got) and NUMBER.fullmatch(expected)):
        return False
    low, high = sorted((Decimal(got), Decimal(expected)))
    if column in ("p", "p_holm"):
        return high < P_FLOOR or high <= P_FACTOR * low
    # Counts are whole numbers, so they pass only if equal.
    return high - low <= (INTERVAL_TOLERANCE if column in ("ci_low", "ci_high") else TOLERANCE)
