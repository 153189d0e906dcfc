"""The verbs that both games share, as this game's own."""

from analysis.experiments.compare import compare as _compare
from analysis.experiments.sweep import sweep as _sweep
from analysis.experiments.tournament import tournament as _tournament
from analysis.experiments.tune import tune as _tune
from analysis.gin.description import GIN
from analysis.rules import rules as _rules
from analysis.strategies.authoring import replaces as _replaces
from analysis.strategies.lookup import strategies as _strategies
from analysis.strategies.lookup import strategy as _strategy

compare = GIN.verb(_compare)
replaces = GIN.verb(_replaces)
rules = GIN.verb(_rules)
strategies = GIN.verb(_strategies)
strategy = GIN.verb(_strategy)
tune = GIN.verb(_tune)
sweep = GIN.verb(_sweep)
tournament = GIN.verb(_tournament)
