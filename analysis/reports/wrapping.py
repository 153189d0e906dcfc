"""`report=` for any verb."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar

from analysis.files import PathLike
from analysis.reports.command import Command
from analysis.reports.page import reporting
from analysis.result import Result

Returned = TypeVar("Returned", bound=Result)

_HELP = "`report` is an .html file for a page of the result; `overwrite` lets it replace one."
_OPTIONS = (
    Parameter("report", Parameter.KEYWORD_ONLY, default=None, annotation=PathLike | None),
    Parameter("overwrite", Parameter.KEYWORD_ONLY, default=False, annotation=bool),
)


def reported(game: str, verb: Callable[..., Returned]) -> Callable[..., Returned]:
    """The verb with the options `report` and `overwrite`."""
    own = signature(verb)

    @wraps(verb)
    def call(
        *arguments: Any, report: PathLike | None = None, overwrite: bool = False, **options: Any
    ) -> Returned:
        if "overwrite" in own.parameters:
            options["overwrite"] = overwrite
        if report is None:
            return verb(*arguments, **options)
        with reporting(report, overwrite) as save:
            result = verb(*arguments, **options)
            given = own.bind(*arguments, **options)
            seeded = given.kwargs | {"seed": getattr(result, "seed", options.get("seed"))}
            placed = [
                (name, value)
                for name, value in given.arguments.items()
                if own.parameters[name].kind < Parameter.KEYWORD_ONLY and name not in seeded
            ]
            command = Command(game, verb.__name__, placed, seeded)
            save(result, command.text, *command.notes)
        return result

    added = [each for each in _OPTIONS if each.name not in own.parameters]
    parameters = sorted([*own.parameters.values(), *added], key=lambda each: each.kind)
    call.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    call.__doc__ = f"{cleandoc(verb.__doc__ or '')}\n\n{_HELP}"
    return call
