"""Habits as the source of a strategy, which is both what `leaks` plays and what it writes."""

import json
import os
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from analysis.advice.better_habits import HABITS, Habit
from analysis.blocks import printable
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike
from analysis.rows.moves import moves_of
from analysis.running.report_option import as_typed

NAME = "better"
_WIDTH, _INDENT = 88, "    "
_HERE = "Path(__file__).parent"
_FILE = re.compile(r"(.*\.(?:py|toml))(:.*)?", re.IGNORECASE)


def _comment(text: str) -> list[str]:
    lines = textwrap.wrap(
        printable(text), _WIDTH - 6, break_long_words=False, break_on_hyphens=False
    )
    return [f"# {each}" for each in lines]


def _indented(lines: Sequence[str]) -> list[str]:
    return [each and _INDENT + each for each in lines]


def _rule(game: Game, habit: Habit, *also: str) -> list[str]:
    terms, remedy = moves_of(game).terms_of(habit.decision.kinds[0]), habit.remedy
    said = partial(re.sub, r"\w+", lambda name: terms[name[0]].helper)
    also += ("cards",) * bool(remedy.among)
    tests = [[*also, *(of.query(said(of.term)) for of in own)] for own in habit.situations]
    lines, move = [f"cards = {remedy.among}"] * bool(remedy.among), f"return {remedy.move}"
    for own in tests:
        if not own:
            return [*lines, move]
        test = [f"if {' and '.join(own)}:"]
        if len(_INDENT + test[0]) > _WIDTH:
            test = ["if (", *_indented([own[0], *(f"and {each}" for each in own[1:])]), "):"]
        lines += [*test, _INDENT + move]
    return lines


def _switch(habit: Habit) -> str:
    return f"habits_for_{habit.decision.name}"


def _source(
    game: Game, habits: Sequence[Habit], base: str, remarks: Mapping[int, str] | None
) -> Iterator[str]:
    """Without remarks, a parameter of each function says how many of the habits are on."""
    yield from ["from pathlib import Path", ""] * (_HERE in base)
    yield f"from analysis import {game.name}"
    used = [each for each in game[HABITS].decisions if any(h.decision is each for h in habits)]
    for decision in used:
        body, name = list[str](), NAME if decision is used[-1] else decision.function
        for place, habit in enumerate(habits):
            if habit.decision is decision:
                switch = [f"{_switch(habit)} > {place}"] * (remarks is None)
                body += [
                    "",
                    *_comment((remarks or {}).get(place, "")),
                    *_rule(game, habit, *switch),
                ]
                parameter = f", {_switch(habit)}=0" * (remarks is None)
        body += ["", "return usual"] * (not body[-1].startswith("return"))
        code = " ".join(each for each in body if not each.startswith("#"))
        subject = [decision.subject] * bool(re.search(r"\b(card|pair)\b", code))
        usual = [f"usual = {game.name}.base_move(view)"] * ("usual" in " ".join([code, *subject]))
        body = [*usual, *subject, *body] if usual or subject else body[1:]
        yield from ("", "", f'@{game.name}.replaces("{decision.name}", base={base})')
        yield from (f"def {name}(view{parameter}):", *_indented(body))
        base = name
    yield from ["", f"{NAME} = {game.name}.strategy({base})"] * (not used)


def _run(player: Strategy, habits: Sequence[Habit], remarks: Mapping[int, str] | None) -> Strategy:
    scope: dict[str, Any] = {"__name__": "cardlab_habits", "player": player}
    exec("\n".join(_source(player.game, habits, "player", remarks)), scope)
    return scope[NAME]


def with_habits(player: Strategy, habits: Sequence[Habit]) -> Strategy:
    return _run(player, habits, {})


def one_by_one(player: Strategy, habits: Sequence[Habit]) -> list[Strategy]:
    """With none of the habits, with the first, with two and so on. They are compiled once."""
    strategy, counts = _run(player, habits, None), range(len(habits) + 1)
    return [strategy.changed(dict.fromkeys(map(_switch, habits), count)) for count in counts]


def base_in(path: PathLike, player: Strategy) -> str:
    """The expression by which a file at this path names the strategy."""
    if not str(path).endswith(".py"):
        raise InputError(f"the habits are written in Python, so {quoted(path)} must end in .py")
    if (typed := as_typed(player)) is None:
        raise InputError(
            f"a file cannot refer to {quoted(player.name)}, which is in no file; save it and name "
            "that file, or leave out `out` and use the result's .strategy"
        )
    if not (parts := _FILE.fullmatch(typed)):
        return json.dumps(typed)
    file, target = (Path(each).expanduser().resolve() for each in (parts[1], path))
    if file == target:
        raise InputError(f"{quoted(path)} holds the strategy that the habits go on top of")
    # A relative path lets the two files move together. Across drives there is none.
    with suppress(ValueError):
        file = Path(os.path.relpath(file, target.parent))
    return f"{_HERE} / {json.dumps(file.as_posix() + (parts[2] or ''), ensure_ascii=False)}"


def file_text(
    game: Game, habits: Sequence[Habit], base: str, about: Sequence[str], remarks: Mapping[int, str]
) -> str:
    heading = (line for each in about for line in _comment(each))
    return "\n".join([*heading, "", *_source(game, habits, base, remarks), ""])
