"""The verbs that both games share, as this game's own."""

from analysis.advice.decisions import decisions as _decisions
from analysis.advice.verbs import advise as _advise
from analysis.advice.verbs import decide as _decide
from analysis.advice.verbs import review as _review
from analysis.experiments.compare import compare as _compare
from analysis.experiments.sweep import sweep as _sweep
from analysis.experiments.tournament import tournament as _tournament
from analysis.experiments.tune import tune as _tune
from analysis.gin.description import GIN
from analysis.reports.wrapping import reported
from analysis.rules import rules as _rules
from analysis.strategies.authoring import replaces as _replaces
from analysis.strategies.lookup import strategies as _strategies
from analysis.strategies.lookup import strategy as _strategy

advise = reported(GIN.name, GIN.verb(_advise))
decide = GIN.verb(_decide)
decisions = GIN.verb(_decisions)
review = reported(GIN.name, GIN.verb(_review))
compare = reported(GIN.name, GIN.verb(_compare))
replaces = GIN.verb(_replaces)
rules = GIN.verb(_rules)
strategies = GIN.verb(_strategies)
strategy = GIN.verb(_strategy)
tune = reported(GIN.name, GIN.verb(_tune))
sweep = reported(GIN.name, GIN.verb(_sweep))
tournament = reported(GIN.name, GIN.verb(_tournament))
