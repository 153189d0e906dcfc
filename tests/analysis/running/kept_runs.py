"""Small runs of every verb, and ways to stop them and to see what they play."""

from contextlib import contextmanager
from functools import partial

import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.output.progress import Progress
from analysis.running import runner
from analysis.running.kept.fingerprint import SEED as FINGERPRINT_SEED
from analysis.running.seating import Seating

SEED = 11
RULES = "eaai:target=30"
KNOCKS = "heuristic:knock_at=2", "heuristic:knock_at=8"
THREE = "heuristic", "simple", "random"

# Each has a call, the option for its size, and a size.
CASES = {
    "gin-compare": (partial(gin.compare, "heuristic", "simple", rules=RULES), "matches", 400),
    "rinjonas-compare": (partial(rinjonas.compare, "simple", "random"), "matches", 1_200),
    "gin-sweep": (
        partial(gin.sweep, "heuristic", "knock_at=2,6", "next_dealer=loser,winner", rules=RULES),
        "matches",
        600,
    ),
    "rinjonas-tournament": (partial(rinjonas.tournament, *THREE), "matches", 900),
    "gin-evening": (partial(gin.evening, "heuristic", "simple", rules=RULES), "matches", 400),
    "rinjonas-compare-rules": (
        partial(rinjonas.compare_rules, "rinjonas", "reunion", player="simple", against="random"),
        "matches",
        800,
    ),
    "gin-tune": (
        partial(gin.tune, "heuristic", parameters="knock_at", start="random", rules=RULES),
        "matches",
        600,
    ),
    "gin-simulate": (partial(gin.simulate, "heuristic", "simple"), "hands", 1_001),
    "rinjonas-simulate": (partial(rinjonas.simulate, *THREE), "matches", 500),
    "rinjonas-decisions": (
        partial(rinjonas.decisions, "lead", worlds=10, rollouts="simple", against="random"),
        "positions",
        20,
    ),
}
every_case = pytest.mark.parametrize("case", CASES)


def play(case, times=1, **options):
    verb, unit, size = CASES[case]
    return verb(**{unit: size * times, "seed": SEED, "workers": 1} | options)


def has_rows(case):
    return case.endswith(("simulate", "decisions"))


def assert_same(result, plain):
    if isinstance(plain, pd.DataFrame):
        frame = result if isinstance(result, pd.DataFrame) else result.frame
        pd.testing.assert_frame_equal(frame, plain, check_exact=True)
        assert frame.attrs == plain.attrs
    else:
        assert result.to_dict() == plain.to_dict()
        assert str(result) == str(plain)


def parts(folder):
    return sorted(folder.glob("*.parquet"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


@contextmanager
def ctrl_c_after(amount):
    """Once the progress bar has counted so much. Yields what was raised, as pytest does."""
    done = []

    def advance(progress, more):
        if sum(done) >= amount:
            raise KeyboardInterrupt
        done.append(more)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt) as raised:  # noqa: PT012
        patch.setattr(Progress, "advance", advance)
        patch.setattr(runner, "_GROWTH", 1)  # chunks stay small, whatever the clock says
        yield raised


@contextmanager
def watching():
    """Yields a list that gets the rules, players, seed and number of each match played."""
    played, own_play = [], Seating._play

    def watched(seating, seed, first, count, *room):
        start = [str(seating.start.stored())] if seating.start else []
        table = seating.rules.name, *start, *(each.name for each in seating.players)
        if seed != FINGERPRINT_SEED:
            played.extend((*table, seed, match) for match in range(first, first + count))
        return own_play(seating, seed, first, count, *room)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Seating, "_play", watched)
        yield played
