"""Computed words and tables, for a notebook and its report. None of it is read as markup."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import pandas as pd
from IPython.display import display as show

from analysis.blocks import Block, Grid, Heading, with_symbols
from analysis.model.estimate import Estimate
from analysis.output import html, markdown
from analysis.output.html import STYLE, as_html
from analysis.output.text import as_text
from analysis.reading.cards import read_cards
from analysis.studies.estimates import written
from analysis.studies.report_document import FINDINGS

_LONGEST_FIGURE = 32
_LEVEL = 3


def _forms(blocks: Sequence[Block], level: int = _LEVEL) -> dict[str, str]:
    return {
        "text/plain": as_text(blocks),
        "text/html": as_html(blocks, level),
        "text/markdown": markdown.as_markdown(blocks, level),
    }


def _show(*parts: Mapping[str, str], metadata: Mapping[str, str] | None = None) -> None:
    joined = {kind: "\n\n".join(part[kind] for part in parts) for kind in parts[0]}
    joined["text/html"] += STYLE
    show(joined, raw=True, metadata=metadata)


def _cell(value: Any, style: str) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(str(each) for each in value if each != "")
    if pd.isna(value):
        return ""
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    style = style.replace("±", "+")
    if "%" in style:
        return f"{value:{style.removesuffix('%')}z.1%}"
    whole = isinstance(value, Integral) or abs(float(value)) >= 100
    return format(value, f"{style},.0f" if whole else f"{style}.3g")


def _column(values: Any, style: str) -> list[str]:
    """Its estimates share their decimals."""
    reach = pd.Series([each.half_width for each in values if isinstance(each, Estimate)]).median()
    return [
        written(each, style, reach) if isinstance(each, Estimate) else _cell(each, style)
        for each in values
    ]


def _grid(data: Any, style: str | Mapping[Any, str] = "") -> Grid:
    frame = data.to_frame(data.name or "") if isinstance(data, pd.Series) else pd.DataFrame(data)
    styles = dict.fromkeys(frame, style) if isinstance(style, str) else style
    columns = [_column(column, styles.get(name, "")) for name, column in frame.items()]
    header = [_cell(name, "") for name in frame]
    if not isinstance(frame.index, pd.RangeIndex) or frame.index.name:
        labels = frame.index.to_frame()
        header = [name or "" for name in frame.index.names] + header
        columns = [list(map(str, column)) for _, column in labels.items()] + columns
    figures = [
        all(cell[0] in "+-0123456789" and len(cell) <= _LONGEST_FIGURE for cell in column if cell)
        for column in columns[1:]
    ]
    sides = "l" + "".join("r" if each else "l" for each in figures)
    return Grid(header, list(zip(*columns, strict=True)), sides)


def cards(names: str | Iterable[str]) -> str:
    """Cards as text that `say`, `table` and `conclude` draw as cards: "7H TS" gives "7♥ 10♠"."""
    return with_symbols(" ".join(read_cards(names)))


def say(*paragraphs: str) -> None:
    """Show paragraphs of plain text. Empty ones are left out."""
    _show(_forms([each for each in paragraphs if each]))


def preface(*paragraphs: str) -> None:
    """As `say`, but a report puts these before its findings."""
    _show(_forms(paragraphs), metadata=FINDINGS)


def table(data: Any, style: str | Mapping[Any, str] = "") -> None:
    """Show a DataFrame or Series. The style is that of `text`, for all columns or by column."""
    _show(_forms([_grid(data, style)]))


def conclude(findings: Mapping[str, str], tables: Mapping[str, Any]) -> None:
    """Show what the report opens with: headlines with their evidence, and tables by title.

    The first finding is the main one. A table is a DataFrame or Series, or one and its style.
    """
    items = "".join(
        f"<li><strong>{html.escaped(head)}</strong> {html.escaped(evidence)}</li>"
        for head, evidence in findings.items()
    )
    listed = {
        "text/plain": as_text(f"{head} {evidence}" for head, evidence in findings.items()),
        "text/html": f"<ul>{items}</ul>",
        "text/markdown": "\n".join(
            f"- **{markdown.escaped(head)}** {markdown.escaped(evidence)}"
            for head, evidence in findings.items()
        ),
    }
    parts = [_forms([Heading("Findings")], _LEVEL - 1), listed]
    if tables:
        parts.append(_forms([Heading("At the card table")], _LEVEL - 1))
    for title, data in tables.items():
        parts.append(_forms([Heading(title), _grid(*data if isinstance(data, tuple) else [data])]))
    _show(*parts, metadata=FINDINGS)
