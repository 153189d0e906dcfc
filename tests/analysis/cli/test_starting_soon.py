"""A command loads what it needs, and a mistyped one next to nothing."""

import shlex
import subprocess
import sys

import pytest
from scipy.stats import t

from analysis import gin
from analysis.errors import InputError
from analysis.model.estimate import one_look
from tests import ROOT

PROGRAM = """import sys
from analysis.cli import run
status = run(sys.argv[1:])
print(status, *sys.modules)"""


def loaded(command):
    words = [sys.executable, "-c", PROGRAM, *shlex.split(command)]
    done = subprocess.run(words, capture_output=True, text=True, cwd=ROOT)
    status, *modules = done.stdout.splitlines()[-1].split()
    return int(status), set(modules), done.stderr


@pytest.mark.parametrize(
    ("command", "in_python"),
    [
        ("gin advise 7H 8X", lambda: gin.advise("7H 8X")),
        ("gin advise 7H --upcard 5Z", lambda: gin.advise("7H", upcard="5Z")),
        (
            "gin compare simple random --matches many",
            lambda: gin.compare("simple", "random", matches="many"),
        ),
        ("gin compare simple random --seed -1", lambda: gin.compare("simple", "random", seed="-1")),
    ],
)
def test_a_mistyped_card_or_number_is_refused_as_the_verb_would_without_numba(command, in_python):
    status, modules, said = loaded(command)
    with pytest.raises(InputError) as refusal:
        in_python()
    assert (status, said.strip()) == (2, f"cardlab: {refusal.value}")
    assert "numba" not in modules


@pytest.mark.parametrize("game", ["gin", "rinjonas"])
def test_a_compare_loads_no_other_part(game):
    status, modules, _ = loaded(f"{game} compare simple random --matches 1200 --seed 1")
    assert status == 0
    assert not modules & {"analysis.advice", "analysis.scoring", "pandas", "pyarrow"}


@pytest.mark.parametrize("groups", [2, 30, 150, 151, 1_000, 10**7])
@pytest.mark.parametrize("comparisons", [1, 1_000])
def test_students_t_is_scipys(groups, comparisons):
    expected = t.ppf(1 - 0.025 / comparisons, groups - 1)
    assert one_look(groups, comparisons) == pytest.approx(expected, rel=1e-8)
