"""`decide --stream`: positions on stdin and moves on stdout, a line of JSON each."""

import json
import sys
from typing import Any

from analysis.cli.calling import call_quietly
from analysis.errors import CardlabError, InputError


def _answer(game: str, strategy: str, line: bytes, options: dict[str, Any]) -> dict[str, Any]:
    try:
        try:
            asked = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the line is not JSON: {error}") from None
        if not isinstance(asked, dict) or "strategy" in asked:
            raise InputError('each line must be a position, such as {"cards": "7H 8H ..."}')
        return call_quietly(game, "decide", strategy, **options | asked).to_dict()
    except CardlabError as error:
        return {"error": str(error)}


def answer_stream(game: str, strategy: str, options: dict[str, Any]) -> None:
    call_quietly(game, "strategy", strategy)  # a wrong name is refused before any line is read
    for line in sys.stdin.buffer:
        print(json.dumps(_answer(game, strategy, line, options)), flush=True)
