"""`decide --stream`: positions on stdin and moves on stdout, a line of JSON each."""

import io
import json
import random
import sys
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import Any, cast

from analysis.errors import CardlabError, InputError
from analysis.model.games import game_named

MAX_LINE_BYTES = 1_000_000
_LIMIT = f"the limit is {MAX_LINE_BYTES:,} bytes a line"
_ENDLESS = 200  # times the limit
_LINE_SEEDS = 10**9
_as_json = json.JSONEncoder(check_circular=False).encode


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _answer(answer: Callable[..., Any], line: bytes, options: dict[str, Any]) -> dict[str, Any]:
    try:
        if len(line.removesuffix(b"\n")) > MAX_LINE_BYTES:
            raise InputError(f"the line is too long; {_LIMIT}")
        try:
            asked = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the line is not JSON: {error}") from None
        if not isinstance(asked, dict) or "strategy" in asked:
            raise InputError('each line must be a position, such as {"cards": "7H 8H ..."}')
        return answer(**_given(options | asked)).to_dict()
    except CardlabError as error:
        return {"error": str(error)}


class _Input(io.RawIOBase):
    """Stdin. Answers go out together, but always before it waits for more questions."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        sys.stdout.flush()
        return cast(io.BufferedIOBase, sys.stdin.buffer).readinto1(buffer)


def _lines() -> Iterator[bytes]:
    """Of one that is too long, only the start: the rest is passed over after it is answered."""
    questions = io.BufferedReader(_Input())
    while line := questions.readline(MAX_LINE_BYTES + 1):
        yield line
        pieces = 1
        while len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
            if pieces == _ENDLESS:
                raise InputError(f"a line of stdin does not end; {_LIMIT}")
            line, pieces = questions.readline(MAX_LINE_BYTES + 1), pieces + 1


def _seeds(given: str | None) -> Iterator[int]:
    """One seed on every line would make a random strategy draw alike each time."""
    from analysis.reading.sizes import read_seed

    seed = read_seed(given)
    later = random.Random(seed)
    return chain([seed], (int(later.random() * _LINE_SEEDS) for _ in count()))


def answer_stream(game: str, strategy: str, options: dict[str, Any]) -> None:
    from analysis.agents.decide import Questions

    # A wrong name is refused before any line is read.
    answer, given = Questions(game_named(game), strategy).answer, _given(options)
    for seed, line in zip(_seeds(options["seed"]), _lines(), strict=False):
        sys.stdout.write(_as_json(_answer(answer, line, given | {"seed": seed})) + "\n")
