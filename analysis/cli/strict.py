"""Refusing command lines that the parser would read silently in a way nobody meant."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from typer.core import TyperCommand

from analysis.errors import InputError, quoted

_END_OF_OPTIONS = "--"


class StrictCommand(TyperCommand):
    """The parser would keep only the last of a repeated option, and add stray cards to the hand."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = list(args)
        left_over = super().parse_args(ctx, args)
        options, plain = self._sorted(given)
        self._refuse_repeated([given[at].partition("=")[0] for at in options])
        self._refuse_split_hand(given, plain)
        return left_over

    @property
    def _valued(self) -> dict[str, Any]:
        options = [each for each in self.params if each.param_type_name == "option"]
        return {
            name: each
            for each in options
            if not getattr(each, "is_flag", False)
            for name in each.opts
        }

    def _sorted(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The places of the options that take a value, and of the plain arguments."""
        options, plain, valued = [], list[int](), self._valued
        places = iter(range(len(words)))
        for at in places:
            if words[at] == _END_OF_OPTIONS:
                plain += places
            elif words[at].partition("=")[0] in valued:
                options.append(at)
                if "=" not in words[at]:
                    next(places, None)
            elif not words[at].startswith("--"):
                plain.append(at)
        return options, plain

    def _refuse_repeated(self, names: Sequence[str]) -> None:
        for name, times in Counter(names).items():
            if times > 1 and not self._valued[name].multiple:
                raise InputError(f"{name} is given {times} times; give it once, with all in quotes")

    def _refuse_split_hand(self, words: Sequence[str], plain: Sequence[int]) -> None:
        arguments = [each.name for each in self.params if each.param_type_name == "argument"]
        if "cards" not in arguments:
            return
        for before, at in pairwise(plain[arguments.index("cards") :]):
            if at > before + 1:
                raise InputError(
                    f"{quoted(words[at])} stands apart from the hand's other cards; "
                    'put an option\'s cards in quotes, as in "5S 9D"'
                )
