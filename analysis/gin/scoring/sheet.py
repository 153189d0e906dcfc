"""Gin's side of `sheet`: each match's Hollywood sheet with its bonuses, and the players' totals."""

from analysis.gin.model.match import standing
from analysis.gin.reading.read_sheet import LAYOUT, named_players, score_table
from analysis.scoring.sheet_result import Scorer

SCORER = Scorer(LAYOUT, named_players, score_table, "totals", "{:,}".format, standing)
