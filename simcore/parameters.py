"""Named, bounded settings: the fields of the rules and the parameters of strategies."""

from dataclasses import dataclass
from math import inf
from typing import TypeAlias, get_args, get_type_hints

from simcore.records import Record

Value: TypeAlias = bool | int | float | str

MAX_PARAMETERS = 64
# After the parameters, `view.settings` has the address of the seat's network, room for what a
# built-in strategy works out once for several moves, what `slips.py` needs, and for `base_move` the
# address of the decision that a user's function has replaced.
NETWORK = MAX_PARAMETERS
NOTES = NETWORK + 1
SLIPS, MISFIT, SLIPS_NETWORK, USUAL_DECISIONS = range(NOTES + 24, NOTES + 28)
BASE_DECISION = USUAL_DECISIONS + 3
RECALL = BASE_DECISION + 1
"""Names what `search` has seen of the match. It is 0 at first, and outlasts the deal."""
GROWN = RECALL + 1
"""Whether the network was grown from an earlier shape, and so never learned the newer moves."""
SETTINGS = GROWN + 1


@dataclass(frozen=True)
class Parameter:
    """A setting whose kind is that of its default: a switch, a whole number, a number or a word."""

    default: Value
    low: float = -inf
    high: float = inf
    help: str = ""
    choices: tuple[str, ...] = ()

    def as_number(self, value: Value) -> float:
        """Kernels see a word as its place among the choices."""
        return self.choices.index(value) if isinstance(value, str) else value


def switch(help: str, default: bool = False) -> Parameter:
    return Parameter(default, 0, 1, help)


def choice(words: tuple[str, ...], help: str) -> Parameter:
    return Parameter(words[0], 0, len(words) - 1, help, words)


def fields_of(rules: type[Record]) -> dict[str, Parameter]:
    hints = get_type_hints(rules, include_extras=True)
    return {name: get_args(hint)[1] for name, hint in hints.items()}


class Parameters(dict[str, Parameter]):
    """A strategy's parameters, in the order of `view.settings`."""

    def add(self, name: str, default: Value, low: float, high: float, help: str) -> int:
        """Declare a parameter and return its place in `view.settings`."""
        self[name] = Parameter(default, low, high, help)
        return len(self) - 1
