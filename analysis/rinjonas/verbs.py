"""The verbs that both games share, as this game's own."""

from analysis.advice.decisions import decisions as _decisions
from analysis.advice.verbs import advise as _advise
from analysis.advice.verbs import decide as _decide
from analysis.advice.verbs import review as _review
from analysis.experiments.compare import compare as _compare
from analysis.experiments.sweep import sweep as _sweep
from analysis.experiments.tournament import tournament as _tournament
from analysis.experiments.tune import tune as _tune
from analysis.reports.wrapping import reported
from analysis.rinjonas.description import RINJONAS
from analysis.rules import rules as _rules
from analysis.strategies.authoring import replaces as _replaces
from analysis.strategies.lookup import strategies as _strategies
from analysis.strategies.lookup import strategy as _strategy

advise = reported(RINJONAS.name, RINJONAS.verb(_advise))
decide = RINJONAS.verb(_decide)
decisions = RINJONAS.verb(_decisions)
review = reported(RINJONAS.name, RINJONAS.verb(_review))
compare = reported(RINJONAS.name, RINJONAS.verb(_compare))
replaces = RINJONAS.verb(_replaces)
rules = RINJONAS.verb(_rules)
strategies = RINJONAS.verb(_strategies)
strategy = RINJONAS.verb(_strategy)
tune = reported(RINJONAS.name, RINJONAS.verb(_tune))
sweep = reported(RINJONAS.name, RINJONAS.verb(_sweep))
tournament = reported(RINJONAS.name, RINJONAS.verb(_tournament))
