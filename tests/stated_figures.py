"""The figures in the manual's tables, to check that they are the measured ones. Never a bound."""

import re

import pytest

from tests import ROOT

_FIGURE = re.compile(r"[-+]?\d+(?:\.(\d+))?")


def stated(page, label):
    """Those of the row that starts with the label. Each equals whatever rounds to it."""
    lines = (ROOT / "docs/method" / page).read_text(encoding="utf-8").splitlines()
    (row,) = (line for line in lines if line.startswith(f"| {label} |"))
    cells = row.split("|", 2)[2].replace("\N{MINUS SIGN}", "-")
    return [
        pytest.approx(float(found[0]), abs=0.5001 / 10 ** len(found[1] or ""))
        for found in _FIGURE.finditer(cells)
    ]
