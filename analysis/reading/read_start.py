"""The option `start`, which may bring rules of its own."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.start import STARTS, Start
from analysis.reading.rules import RulesLike, read_rules

StartLike: TypeAlias = Start | str | Mapping[str, Any] | None
"""What `position` gave, or its cards, or its arguments by name."""


def read_start(
    game: Game, given: StartLike, rules: RulesLike, head_start: object = None
) -> tuple[Rules, Start | None]:
    if head_start is not None:
        if given is not None:
            raise InputError(f"give the head start within the start, to {game.name}.position")
        given = {"head_start": head_start}
    if given is None:
        return read_rules(game, rules), None
    if isinstance(given, str | Mapping):
        asked = {"cards": given} if isinstance(given, str) else given
        given = game[STARTS].read(game, {"rules": rules, **asked})
    if not isinstance(given, Start):
        raise InputError(f"start must be what {game.name}.position gives, not {quoted(given)}")
    if given.rules.game is not game:
        raise InputError(f"the start is a position of {given.rules.game}, not of {game}")
    if rules is None:
        return given.rules, given
    wanted = read_rules(game, rules)
    if wanted.values == given.rules.values:
        return wanted, given
    if "rules" in given.asked:
        raise InputError(
            f"the start has the rules {quoted(given.rules.name)}, not {quoted(wanted.name)}"
        )
    return read_start(game, given.asked, wanted)
