"""What notebooks need beside the games' verbs, pandas and matplotlib. All else here is private."""

from analysis.model.estimate import Estimate
from analysis.studies.charts import dots, lines
from analysis.studies.estimates import difference, estimate, text, verdict
from analysis.studies.prose import cards, conclude, say, table
from analysis.studies.shipped import notebooks
from analysis.studies.study import Study
from analysis.studies.tips import Example, Step, Tip
from analysis.studies.write_report import report

__all__ = [
    "Estimate",
    "Example",
    "Step",
    "Study",
    "Tip",
    "cards",
    "conclude",
    "difference",
    "dots",
    "estimate",
    "lines",
    "notebooks",
    "report",
    "say",
    "table",
    "text",
    "verdict",
]
