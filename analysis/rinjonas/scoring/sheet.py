"""Rinjonas's side of `sheet`: each match's settlement, and who pays whom."""

from analysis.rinjonas.model.match import paying, signed, transfers
from analysis.rinjonas.reading.read_sheet import LAYOUT, named_players, score_table
from analysis.scoring.sheet_result import Scorer

SCORER = Scorer(
    LAYOUT,
    named_players,
    score_table,
    "cents",
    signed,
    verdict=lambda cents, finished: f"For the evening: {paying(cents)}",
    facts=lambda cents: {"payments": transfers(cents)},
)
