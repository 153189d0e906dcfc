"""`play`: a table to sit down at, in a browser or in a notebook."""

import os
import sys
from typing import Any

from analysis.model.game import Game
from analysis.model.games import GAMES
from analysis.output.files import PathLike
from analysis.output.progress import notice
from analysis.reading.read_start import StartLike, read_start
from analysis.reading.record_files import RecordsLike, read_records
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed, whole_number
from analysis.reading.strategies import FieldLike, read_field, read_opponents, read_strategy
from analysis.running.compiling import compiling

_FIRST_PORT, _LAST_PORT = 8652, 65_535
_OFF, _ON = ("off", "false", "no"), ("on", "true", "yes")


def _tutor_preferences(tutor: float | str | bool | None) -> dict[str, Any]:
    if tutor is None:
        return {}
    word = str(tutor).strip().lower()
    return {"tutor": word not in _OFF} | ({} if word in (*_ON, *_OFF) else {"limit": tutor})


def _is_in_a_kernel() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _shows_widgets() -> bool:
    """A kernel is not told what shows its output, but Jupyter, VS Code and Colab leave marks."""
    is_in_vs_code = "__vsc_ipynb_file__" in vars(sys.modules["__main__"])
    is_marked = "JPY_SESSION_NAME" in os.environ or "google.colab" in sys.modules or is_in_vs_code
    return is_marked and "spyder_kernels" not in sys.modules


def play(
    game: Game,
    /,
    *opponents: FieldLike,
    against: FieldLike = None,
    club: FieldLike = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    start: StartLike = None,
    name: str | None = None,
    tutor: float | str | bool | None = None,
    pace: float | str | None = None,
    evenings: RecordsLike | None = None,
    encoding: str | None = None,
    folder: PathLike | None = None,
    port: Size | None = None,
    browser: bool = True,
) -> Any:
    """Play against any strategy, with a tutor, a review and drills from your own mistakes.

    In Jupyter the table appears in the cell. Elsewhere it is served to the browser, until Ctrl-C
    or, in a console such as Spyder's, until that is closed.
    Every move is saved in `folder`, and an unfinished match with the same options is taken up.
    `tutor` is the loss above which a move is held, and `pace` the seconds for an opponent's move.
    Your mistakes in the records of `evenings`, where you are `name`, join the drills.
    The page offers the `club` as opponents too: strategies, or a folder of files from `imitate`.
    """
    # These, and the libraries of the page, would slow down the start of every other verb.
    from analysis.practice.evenings import take_in_all
    from analysis.practice.levels import read_club
    from analysis.practice.logbook import Logbook
    from analysis.practice.matches import Wish
    from analysis.practice.preferences import Preferences
    from analysis.practice.table import PracticeTable

    named = [*opponents, *([] if against is None else [against])]
    usual = read_strategy(game, game.strongest)
    field = read_opponents(
        game, [e for given in named or [None] for e in read_field(game, given, usual)]
    )
    members = read_club(game, club)
    checked, begun = read_start(game, start, rules)
    given_seed = None if seed is None else read_seed(seed)
    wish = Wish(checked, field, given_seed, begun)
    usual_port = _FIRST_PORT + GAMES.index(game.name)
    wanted_port = whole_number("port", usual_port if port is None else port, 0, _LAST_PORT)
    liked = {key: value for key, value in (("name", name), ("pace", pace)) if value is not None}
    logbook = Logbook(game, folder)
    preferences = Preferences(logbook, liked | _tutor_preferences(tutor))
    if evenings is not None:
        records = compiling(lambda: read_records(game, evenings, rules, encoding))
        compiling(lambda: take_in_all(logbook, records, preferences.values["name"]))
    is_open = not named and all(each is None for each in (rules, seed, start))
    table = PracticeTable(logbook, wish, is_open, preferences, members)
    from analysis.practice.server import serve, serve_behind

    if not _is_in_a_kernel():
        notice(f"Matches are saved in {logbook.folder}. Ctrl-C closes the table.")
        return serve(table, wanted_port, browser)
    from analysis.practice.widget import table_widget

    if not _shows_widgets():
        serve_behind(table, wanted_port, browser)
    return table_widget(table)
