"""The reference pages that are made from the code."""

import inspect
import re
from collections import defaultdict
from importlib import import_module

import typer

import analysis
from analysis import gin, rinjonas, studies
from analysis.blocks import value_text
from analysis.cli.app import app
from analysis.model.settings import describe_range
from analysis.reading.built_ins import built_in_names
from analysis.studies import charts, estimates
from tests import ROOT

FOLDER = ROOT / "docs" / "reference"
MARK = "<!-- Made from the code by `make manual`. -->"
GAMES = {verbs.rules().game: verbs for verbs in (gin, rinjonas)}
_OF_STUDIES = {
    "study": [studies.Study.introduce],
    "estimates": [estimates.solid, estimates.gaining, estimates.by_opponent, estimates.elsewhere],
    "charts": [charts.squares, charts.caption],
}


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(' '.join(str(c).split()) for c in row)} |" for row in lines)


def _by_game(texts):
    """Once if the games agree, and else under each one's name."""
    if len(texts) != 1 and len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return " ".join(f"*{name.title()}:* " * bool(name) + text for name, text in texts.items())


def _usage(parameter):
    if parameter.param_type_name == "argument":
        return f"`{parameter.name.upper()}{'...' * (parameter.nargs != 1)}`"
    takes = "" if parameter.is_flag else f" {parameter.metavar}".replace("|", " or ")
    return f"`{parameter.opts[0]}{takes}`"


def commands():
    yield "# Commands"
    yield (
        "Write `cardlab gin VERB` or `cardlab rinjonas VERB`. But `notebooks`, `report`, `resume` "
        "and `show` take no game."
    )
    found = defaultdict(dict)
    for word, command in typer.main.get_command(app).commands.items():
        for verb, each in getattr(command, "commands", {word: command}).items():
            found[verb][word * (verb != word)] = each
    position = {}
    for verb, by_game in sorted(found.items(), key=lambda each: ("" in each[1], each[0])):
        options = defaultdict(dict)
        for game, command in by_game.items():
            for each in command.params:
                options[_usage(each)][game] = each.help
        yield f"## {verb}"
        yield _by_game({game: f"{each.help}\n\n" for game, each in by_game.items()}).strip()
        rows = {key: _by_game(own) for key, own in options.items()}
        if "`--move N:N`" in rows:
            position |= {key: rows.pop(key) for key in [*rows] if key.endswith(" TEXT`")}
            yield "It also takes the [options of a position](#a-position)."
        yield _table(("takes", "meaning"), rows.items())
    yield from ("## A position", _table(("option", "meaning"), position.items()))


def _call(name, function):
    own = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in own if each.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def _functions(are_helpers):
    """By name and then by game."""
    found = defaultdict(dict)
    for game, verbs in GAMES.items():
        for name in verbs.__all__:
            is_helper = hasattr(own := getattr(verbs, name), "unchecked") or name.startswith(
                "card_"
            )
            if callable(own) and is_helper == are_helpers:
                found[name][game.name] = own
    return found


def _entry(name, by_game):
    games = defaultdict(list)
    for game, function in by_game.items():
        games[_call(name, function), inspect.getdoc(function)].append(game)
    yield f"### {name}"
    for (call, about), own in games.items():
        owner = f"{own[0]}." * (len(own) == 1 and bool(own[0]))
        yield f"`{owner}{call}`"
        yield about


def python():
    yield "# Python functions"
    yield "See also their [results](results.md), and the [helpers for strategies](helpers.md)."
    yield "## analysis.gin and analysis.rinjonas"
    for name, by_game in sorted(_functions(False).items()):
        yield from _entry(name, by_game)
    for module in (analysis, studies):
        yield f"## {module.__name__}"
        for name in module.__all__:
            yield from _entry(name, {"": getattr(module, name)})
    for owner, functions in _OF_STUDIES.items():
        for each in functions:
            yield from _entry(f"{owner}.{each.__name__}", {"": each})


def commented_fields(game, module, name):
    source = inspect.getsource(getattr(import_module(f"simcore.{game.name}.{module}"), name))
    return dict(re.findall(r"^    (\w+): .*  # (.*)", source, re.MULTILINE))


def helpers():
    def listed(games):
        rows = [
            (f"`{_call(name, own[games[0]])}`", inspect.getdoc(own[games[0]]))
            for name, own in sorted(_functions(True).items())
            if games[0] in own and (len(own) > len(set(own.values()))) == (len(games) > 1)
        ]
        return _table(("helper", "gives"), rows)

    yield "# Views and helpers"
    yield (
        "These are for [your own strategy](../tasks/own-strategy.md). Write `view.hand` and "
        "`gin.count(cards)`. A `source` of chance is the view. A helper checks its arguments, and "
        "an index must be within its array."
    )
    yield "## Both games"
    yield listed([game.name for game in GAMES])
    for game in GAMES:
        fields = commented_fields(game, "view", "View")
        yield f"## {game}"
        yield _table(("field of the view", "holds"), [(f"`{k}`", v) for k, v in fields.items()])
        yield listed([game.name])


def observations():
    yield "# Observations"
    yield (
        "In an [environment](../tasks/environments.md), these fields make one `float32` vector. A "
        "set of cards has a 1 for each. Counts are not scaled. Players come in the order of play, "
        "from me. Gin's `sheet` has four numbers for each column, or 400 with `one_size`."
    )
    for game, verbs in GAMES.items():
        meanings = commented_fields(game, "environment", "Observation")
        rows = [(f"`{k}`", at.stop - at.start, meanings[k]) for k, at in verbs.env().fields.items()]
        yield f"## {game}"
        yield _table(("field", "size", "holds"), rows)


def columns():
    yield "# Columns"
    yield "These are of the [rows for pandas](../tasks/rows.md). `_N` stands for each seat."
    for game, verbs in GAMES.items():
        moves = set()
        for rows in (f"{game.deal}s", "matches", "moves", "decisions"):
            found = {
                f"`{re.sub(r'(?<!pay)_[0-2]$', '_N', each.column)}`": (
                    f"*{each.kinds.replace(' ', ', ')}:* " * bool(each.kinds) + each.meaning,
                    f"`{each.in_a_strategy}`" * bool(each.in_a_strategy),
                )
                for each in verbs.columns(rows).frame.itertuples()
            }
            lines = [(key, *own) for key, own in found.items() if (key, *own) not in moves]
            moves = {*lines} if rows == "moves" else set()
            header = ("column", "meaning", "in a strategy")[: 3 if moves else 2]
            yield f"## {game}: {rows}"
            yield "They also have the moves' columns that describe the position and the move." * (
                rows == "decisions"
            )
            yield _table(header, [line[: len(header)] for line in lines])


def _settings(parameters):
    rows = [
        (f"`{name}`", value_text(each.default), describe_range(each), each.help)
        for name, each in parameters.items()
    ]
    return _table(("name", "default", "allowed", "meaning"), rows)


def parameters():
    yield "# Rule fields and parameters"
    yield "[Settings](settings.md) says how to change them."
    for game, verbs in GAMES.items():
        usual = verbs.rules().values
        presets = [
            (f"`{name}`", ", ".join(changes) or "The default.")
            for name in game.presets
            for own in [verbs.rules(name).values]
            for changes in [[f"`{k}={value_text(v)}`" for k, v in own.items() if v != usual[k]]]
        ]
        yield from (f"## {game}", _settings(game.rule_fields), _table(("preset", "has"), presets))
        yield from (f"### Every strategy of {game}", _settings(game.slipping.parameters))
        for each in map(verbs.strategy, built_in_names(game, imitators=True)):
            yield from (f"### {game}: {each.name}", each.about)
            yield _settings(each.habits) * bool(each.habits)


MAKERS = commands, python, helpers, columns, parameters, observations


def made(maker):
    """The page's path, and its text."""
    return FOLDER / f"{maker.__name__}.md", "\n\n".join(filter(None, [MARK, *maker()])) + "\n"
