"""A notebook's settings."""

import json
import os
from pathlib import Path

from analysis.errors import InputError, quoted, unknown
from analysis.model.strategy import Strategy
from analysis.output import plots
from analysis.output.files import PathLike
from analysis.reading.settings import is_settings_file
from analysis.reading.sizes import Size
from analysis.studies.estimates import listed
from analysis.studies.prose import preface
from analysis.studies.run_notebook import SETTINGS_VARIABLE
from analysis.studies.seed_file import LineUp, read_seed_file
from analysis.studies.shipped import SEEDS, nearest, shipped
from analysis.studies.tips import Tip

_PLAYERS = {
    "random": "makes any legal move",
    "simple": "a beginner",
    "heuristic": "a club player, with rules of thumb",
    "lookahead": "holds out for gin",
    "expert": "a strong player",
    "master": "the strongest",
    "search": "tries its moves out before it chooses",
}
_INTERVALS = (
    "A range in brackets or after ± is a 95% interval: "
    "it shows how far the luck of the simulation may have moved the figure."
)


def _in_a_few_words(strategy: Strategy) -> str:
    if any(isinstance(each, Tip) for each in strategy.parameters.values()):
        return "does what the card says"
    if strategy.is_own or strategy.source not in _PLAYERS:
        return "a strategy of your own"
    if strategy.trained:
        return "a newly trained player"
    if strategy.name == strategy.source:
        return _PLAYERS[strategy.source]
    kind = "a club player" if strategy.source == "heuristic" else f"the program {strategy.source}"
    return f"{kind} with other settings"


def _find(name: str) -> Path:
    if is_settings_file(name):
        return Path(name)
    path = nearest(SEEDS, f"{name}.toml", Path())
    if not path.is_file():
        raise unknown("study", name, sorted(each.stem for each in shipped(SEEDS).glob("*.toml")))
    return path


class Study:
    """The settings in a seed file, given by its name or path. Also sets the style of plots.

    `seed` and `size` take the place of the file's own. Under `cardlab report`, the seed file
    that was given there takes the place of all three arguments.
    """

    def __init__(
        self, seed_file: PathLike, *, seed: Size | None = None, size: Size | None = None
    ) -> None:
        from matplotlib import pyplot

        if SETTINGS_VARIABLE in os.environ:
            chosen = json.loads(os.environ[SETTINGS_VARIABLE])
            file = read_seed_file(chosen["path"]).changed(chosen["seed"], chosen["size"])
        else:
            file = read_seed_file(_find(os.fspath(seed_file))).changed(seed, size)
        self._file, self.seed, self.size = file, file.seed, file.size
        self.evening = file.evening
        pyplot.switch_backend(pyplot.get_backend())  # a backend that starts later resets styles
        pyplot.style.use(plots.STYLE)

    @property
    def gin(self) -> LineUp:
        """Its `rules` and `strategies`."""
        return self._table("gin")

    @property
    def rinjonas(self) -> LineUp:
        """Its `rules` and `strategies`."""
        return self._table("rinjonas")

    def introduce(self) -> None:
        """Say who the players are and what an interval is. A report does so before its findings."""
        players = [each for table in self._file.tables.values() for each in table.strategies]
        named = dict.fromkeys(f"{each.name} ({_in_a_few_words(each)})" for each in players)
        preface(f"The cards are played by computer: {listed(named)}. {_INTERVALS}")

    def _table(self, game: str) -> LineUp:
        if game not in self._file.tables:
            raise InputError(f"{quoted(self._file.path.name)} has no strategies for {game}")
        return self._file.tables[game]

    def __repr__(self) -> str:
        return f"Study({self._file.path.name!r}, seed={self.seed}, size={self.size})"
