"""`check`: the contract that every strategy must keep. It is legal, repeatable and cannot peek."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from analysis.authoring.no_peeking import (
    CLAUSES,
    LEGAL,
    NO_PEEKING,
    REDEAL,
    REPEATABLE,
    Breach,
    Redeal,
    compare_redeal,
)
from analysis.blocks import Block, Grid, Heading, Lines, counted
from analysis.errors import StrategyError
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.reading.built_ins import built_in
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, read_seed, whole_number
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.parameters import Parameter, Value

DEFAULT_MATCHES = 300
MOST_MATCHES = 100_000
_FEWER_AT_ENDS = 10
_MATCHES_PER_REDEAL = 10
_MATCHES_PER_TRIAL = 100
_OPPONENTS = ("random", "simple")  # the one reaches odd positions, the other ordinary ones
_FAILURES_SHOWN = 5


class Failure(NamedTuple):
    clause: str
    strategy: str
    rules: str
    players: list[str]
    detail: str


class _Trial(NamedTuple):
    """Some matches of one setting of the strategy, in one seat under one set of rules."""

    seating: Seating
    seat: int
    matches: range

    @property
    def setting(self) -> str:
        return self.seating.players[self.seat].name

    def run(self, redeal: type[Redeal], seed: int, evidence: Counter[str]) -> None:
        seating, first, count = self.seating, self.matches.start, len(self.matches)
        try:
            together = seating.play_deals(seed, first, count)
            evidence[LEGAL] += count
            # Backwards and in two parts, so that anything kept from match to match shows.
            half = count // 2
            parts = [(first + half, count - half), (first, half)]
            apart = [seating.play_deals(seed, *part) for part in parts if part[1]]
            _require_repeated(together, np.concatenate(apart[::-1]), seed)
            evidence[REPEATABLE] += count
            for match in self.matches[::_MATCHES_PER_REDEAL]:
                evidence[NO_PEEKING] += compare_redeal(redeal, seating, self.seat, seed, match)
        except StrategyError as error:
            raise Breach(LEGAL, str(error)) from None

    def failure(self, breach: Breach) -> Failure:
        players = [player.name for player in self.seating.players]
        return Failure(breach.clause, self.setting, self.seating.rules.name, players, str(breach))


def _require_repeated(once: Any, again: Any, seed: int) -> None:
    shared = min(len(once), len(again))
    differing = np.flatnonzero(once[:shared] != again[:shared])
    if len(differing):
        raise Breach(
            REPEATABLE,
            f"match {once[differing[0]]['match']} of seed {seed} went differently a second time; "
            "keep state only in view.memory, and draw chance only from the view",
        )


@dataclass(frozen=True, repr=False)
class ContractCheck(Result):
    """Whether a strategy keeps the contract. `failures` has the first of each setting."""

    seed: int
    failures: tuple[Failure, ...]
    _settings: Sequence[Strategy]
    _rules: Sequence[Rules]
    _evidence: Counter[str]

    @property
    def passed(self) -> bool:
        return not self.failures

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self._settings[0].game.name,
            "strategy": self._settings[0].to_dict(),
            "settings": [setting.name for setting in self._settings],
            "rules": [rules.to_dict() for rules in self._rules],
            "seed": self.seed,
            "matches": self._evidence[LEGAL],
            "redealt_decisions": self._evidence[NO_PEEKING],
            "passed": self.passed,
            "failures": [failure._asdict() for failure in self.failures],
        }

    def _rows(self) -> list[dict[str, Any]]:
        failed = {failure.strategy: failure for failure in self.failures}
        return [
            {"strategy": name, "passed": name not in failed}
            | {key: getattr(failed.get(name), key, None) for key in ("clause", "rules", "detail")}
            for name in (setting.name for setting in self._settings)
        ]

    def _clause_row(self, clause: str) -> tuple[str, str, str]:
        amount = self._evidence[clause]
        held = {
            LEGAL: f"{counted(amount, 'match')} played",
            REPEATABLE: f"{counted(amount, 'match')} played again",
            NO_PEEKING: f"{counted(amount, 'decision')} with hidden cards exchanged",
        }[clause]
        if any(failure.clause == clause for failure in self.failures):
            return clause, "FAILED", held
        return clause, "passed" if amount else "not reached", held

    def _blocks(self) -> Iterator[Block]:
        given, ends = self._settings[0], len(self._settings) - 1
        yield Heading(f"{given.game}: check of {given.name}")
        others = f" and at {counted(ends, 'end')} of their ranges" if ends else ""
        yield f"At its given parameters{others}, in every seat, seed {self.seed}."
        yield Lines([f"Rules: {rules.name}" for rules in self._rules])
        yield Grid(("clause", "result", "held in"), [self._clause_row(each) for each in CLAUSES])
        for failure in self.failures[:_FAILURES_SHOWN]:
            table = f"Seats: {' '.join(failure.players)}; rules: {failure.rules}."
            yield Lines([f"{failure.strategy} fails '{failure.clause}': {failure.detail}.", table])
        if self.passed:
            yield f"{given.name} keeps the contract."
        else:
            share = f"{len(self.failures)} of {counted(len(self._settings), 'setting')}"
            yield f"{given.name} breaks the contract in {share}."


def _ends(parameter: Parameter) -> Sequence[Value]:
    if parameter.choices:
        return parameter.choices
    if isinstance(parameter.default, bool):
        return False, True
    whole = isinstance(parameter.default, int)
    ends = ((parameter.low, math.ceil), (parameter.high, math.floor))
    return [inwards(end) if whole else end for end, inwards in ends if math.isfinite(end)]


def _settings(strategy: Strategy) -> list[Strategy]:
    at_ends = [
        strategy.changed({key: end})
        for key, parameter in strategy.habits.items()
        for end in dict.fromkeys(_ends(parameter))
        if end != strategy[key]
    ]
    return [strategy, *at_ends]


def _trials(settings: Sequence[Strategy], rules: Sequence[Rules], matches: int) -> Iterator[_Trial]:
    game, first = settings[0].game, 0
    others = [built_in(game, _OPPONENTS[seat % len(_OPPONENTS)]) for seat in range(game.seats)]
    for setting, each_rules, seat in product(settings, rules, range(game.seats)):
        seating = Seating(each_rules, (*others[:seat], setting, *others[seat + 1 :]))
        share = game.seats * (1 if setting is settings[0] else _FEWER_AT_ENDS)
        stop = first + math.ceil(matches / share)
        for start in range(first, stop, _MATCHES_PER_TRIAL):
            yield _Trial(seating, seat, range(start, min(start + _MATCHES_PER_TRIAL, stop)))
        first = stop


def check(
    game: Game,
    strategy: StrategyLike,
    /,
    *,
    rules: RulesLike = None,
    matches: Size = DEFAULT_MATCHES,
    seed: Size | None = None,
) -> ContractCheck:
    """Test that a strategy is legal and repeatable, and that hidden cards never change its moves.

    It plays so many `matches` under each of several rules, or under those given, and a tenth as
    many at each end of each parameter's range. Read the result's `passed`.
    """
    settings, redeal = _settings(read_strategy(game, strategy)), game[REDEAL]
    wanted = redeal.TRIAL_RULES if rules is None else [rules]
    rule_sets = [read_rules(game, each) for each in wanted]
    size, chosen = whole_number("matches", matches, 1, MOST_MATCHES), read_seed(seed)
    trials = list(_trials(settings, rule_sets, size))
    evidence = Counter[str]()
    failures: dict[str, Failure] = {}

    def work(first: int, count: int) -> int:
        for trial in trials[first : first + count]:
            try:
                if trial.setting not in failures:
                    trial.run(redeal, chosen, evidence)
            except Breach as breach:
                failures[trial.setting] = trial.failure(breach)
        return count

    compiling(trials[0].seating.compile)  # code that cannot compile is bad input, not a breach
    compiling(lambda: work(0, 1))  # the first trial compiles the stepping kernels
    # One thread, so that even a strategy with outside state fails in the same way each time.
    with Runner(1, "Trials", len(trials) - 1) as runner:
        for _, _, done, _ in runner.chunks(work, 1, len(trials)):
            runner.progress.advance(done)
    return ContractCheck(chosen, tuple(failures.values()), settings, rule_sets, evidence)
