"""What one marker in a Markdown page asks for.

    <!-- results: comparison/tables/panel.csv
    where: {dataset: all, method: [plus, parsec], band: [50, 75]}
    columns: {Method: "`{method}`"}
    pivot: {"Band {band}": "{delta:+.1f}"}
    -->
    <!-- /results -->

A marker is YAML; on one line, its options have commas between them.

- results: a file under results/. A .md table is included whole, with its caption and notes.
- where: column to value, or to a list of values, which also orders the rows. Each must match a row.
- columns: title to template. The default is every column as it stands.
- pivot: title template to cell template. Rows with the same `columns` become one.
- text: one template, filled from exactly one row, for a figure in a sentence. Such a marker must
  not start a line, or Markdown leaves the rest of that line unformatted.

A template holds `{column}` or `{column:format}`, with Python's formats, or `name` for a built-in
display name. An empty cell shows as a dash.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from parsec_text.errors import InputError
from parsec_text.summary.names import BUILT_IN
from parsec_text.summary.tables import NUMBER, escape_markdown, pipe_table, read_cells

KINDS = {"results": str, "where": dict, "columns": dict, "pivot": dict, "text": str}
NOTHING = "–"
Row = dict[Any, str]
_FIELD = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
# A "z" after the sign prints a negative zero as zero.
_BEFORE_Z = re.compile(r"^[-+ ]?(?=,?\.\d+f$)")
_FIGURE = re.compile(rf"[-+]?\d|{NOTHING}")


def fill(marker: str, results: Path) -> str:
    """The text that belongs between a marker and its end."""
    spec = _parse(marker)
    path = results / spec["results"]
    if path.suffix not in (".csv", ".md") or not path.is_file():
        raise InputError(f"{path} is not a CSV or Markdown file that exists")
    if path.suffix == ".md":
        if len(spec) > 1:
            raise InputError("a Markdown table is included whole, and takes no options")
        return f"\n\n{path.read_text('utf-8').strip()}\n\n"
    table = read_cells(path)
    rows = _select(table.to_dict("records"), spec.get("where", {}))
    if "text" in spec:
        if len(rows) > 1 or spec.keys() & {"columns", "pivot"}:
            raise InputError(f"text needs one row and no columns or pivot; {len(rows)} rows match")
        return _format(spec["text"], rows[0])
    columns = spec.get("columns", {name: f"{{{name}}}" for name in table.columns})
    cells = [[_format(template, row) for template in columns.values()] for row in rows]
    headers = list(columns)
    if "pivot" in spec:
        titles, cells = _pivot(rows, cells, spec["pivot"])
        headers += titles
    numeric = [all(map(_FIGURE.match, column)) for column in zip(*cells, strict=True)]
    return f"\n\n{pipe_table(headers, cells, numeric)}\n\n"


def _parse(marker: str) -> dict[str, Any]:
    marker = marker.strip()
    try:
        # This loader leaves every value a string, as the table's cells are.
        spec = yaml.load(marker if "\n" in marker else f"{{{marker}}}", yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"the marker is not YAML: {getattr(error, 'problem', error)}") from None
    if not isinstance(spec, dict) or "results" not in spec:
        raise InputError("the marker must start with 'results: ' and a file")
    for key, value in spec.items():
        if key not in KINDS:
            raise InputError(f"unknown option {key!r}; the options are {', '.join(KINDS)}")
        if not value or not isinstance(value, KINDS[key]):
            raise InputError(
                f"{key} must be {'a mapping' if KINDS[key] is dict else 'quoted text'}"
            )
    return spec


def _select(table: list[Row], where: dict[str, Any]) -> list[Row]:
    """A list of values also orders the rows, the first list most."""
    wanted = {key: value if isinstance(value, list) else [value] for key, value in where.items()}
    rows = [row for row in table if all(_cell(row, key) in wanted[key] for key in wanted)]
    if not rows:
        raise InputError("no row matches")
    for key, values in wanted.items():
        if unused := [value for value in values if all(row[key] != value for row in rows)]:
            raise InputError(f"no matching row has {key} {unused[0]!r}")
    return sorted(rows, key=lambda row: [wanted[key].index(row[key]) for key in wanted])


def _pivot(
    rows: Sequence[Row], labels: Sequence[list[str]], pivot: dict[str, Any]
) -> tuple[list[str], list[list[str]]]:
    """Rows with the same labels become one, with a column for each title."""
    titles: dict[str, None] = {}
    merged: dict[tuple[str, ...], dict[str, str]] = {}
    for row, label in zip(rows, labels, strict=True):
        cells = merged.setdefault(tuple(label), {})
        for heading, template in pivot.items():
            if (title := _format(heading, row)) in cells:
                raise InputError(f"several rows fall in {', '.join([*label, title])}: add a where")
            titles[title] = None
            cells[title] = _format(template, row)
    body = [[*label, *(cells.get(t, NOTHING) for t in titles)] for label, cells in merged.items()]
    return list(titles), body


def _cell(row: Row, column: str) -> str:
    if column not in row:
        raise InputError(f"there is no column {column!r}; the columns are {', '.join(row)}")
    return row[column]


def _format(template: object, row: Row) -> str:
    if not isinstance(template, str):
        raise InputError('a template needs quotes, as in "{delta:+.1f}"')

    def value(field: re.Match[str]) -> str:
        cell, style = _cell(row, field[1]), field[2]
        if style == "name":
            cell, style = BUILT_IN.get(cell, cell), None
        if not cell or not style:
            return escape_markdown(cell) or NOTHING
        if not NUMBER.fullmatch(cell):
            raise InputError(f"{field[0]} formats a number, and the cell is {cell!r}")
        try:
            number = float(cell) if "." in cell + style or "e" in cell else int(cell)
            return format(number, _BEFORE_Z.sub(r"\g<0>z", style))
        except ValueError as error:
            raise InputError(f"{field[0]}: {error}") from None

    return _FIELD.sub(value, template)
