"""A program written against a release keeps working, and its seeds keep their results.

`interface.json` and `results.json` were written by release aa80703. A later release adds files of
its own.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

from analysis import errors
from tests.released import interface
from tests.released.calls import CALLS
from tests.released.comparing import assert_holds, assert_rows_hold, assert_same_shape

HERE = Path(__file__).parent
INTERFACE = json.loads((HERE / "interface.json").read_text())
RESULTS = json.loads((HERE / "results.json").read_text())
VALUING = ("advise", "decisions", "review")
"""Seeded advice may change from one release to the next, so only its shape is held."""
OF_SEARCH = ("rinjonas strategies", "rinjonas strategy")
"""These list the defaults of `search`, which go with advice."""


def assert_takes(now, then, is_placed):
    """What was given by place keeps its place, and nothing new is required."""
    placed = [each for each in then if is_placed(each)]
    assert [each.rstrip(" =") for each in now if is_placed(each)][: len(placed)] == [
        each.rstrip(" =") for each in placed
    ]
    assert [each for each in then if each not in now and f"{each}=" not in now] == []
    required = [
        each for each in now if not each.endswith("=") and not each.startswith(("-", "var"))
    ]
    assert set(required) <= set(then)


@pytest.mark.parametrize("name", INTERFACE["names"])
def test_a_public_name_keeps_its_value_or_its_arguments(name):
    now, then = interface.names()[name], INTERFACE["names"][name]
    if isinstance(then, int):
        assert now == then
    else:
        assert_takes(now, then, lambda each: "positional" in each)


def test_every_command_keeps_its_arguments_and_flags():
    now = interface.commands()
    for command, then in INTERFACE["commands"].items():
        assert_takes(now[command], then, lambda each: each.startswith("argument"))


def test_the_errors_keep_their_kin():
    assert issubclass(errors.InputError, ValueError)
    assert issubclass(errors.InputError, errors.CardlabError)
    assert issubclass(errors.StrategyError, errors.CardlabError)


@pytest.mark.parametrize("call", RESULTS)
def test_a_seeded_call_gives_what_it_gave(call):
    result, then = CALLS[call](), RESULTS[call]
    is_free = call.endswith(VALUING) or call in OF_SEARCH
    if isinstance(result, pd.DataFrame) and is_free:
        assert set(then["result"]["columns"]) <= set(result.columns)
    elif isinstance(result, pd.DataFrame):
        assert_rows_hold(result, then["result"])
    else:
        check = assert_same_shape if is_free else assert_holds
        now = json.loads(json.dumps(result.to_dict()))
        if call.endswith(" strategies"):  # a strategy may gain parameters, after its old ones
            for listed, old in zip(now["strategies"], then["result"]["strategies"], strict=True):
                del listed["parameters"][len(old["parameters"]) :]
        check(now, then["result"])
        assert set(then["attributes"]) <= set(dir(result))
        assert set(then["columns"]) <= set(result.frame.columns)
