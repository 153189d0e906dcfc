"""The files of the table's page, for the server and for a notebook's widget."""

from html import escape
from pathlib import Path

from analysis.model.game import Game
from analysis.practice.board import BOARD

_PAGE = Path(__file__).with_name("page")


def _address(module: Path) -> str:
    """Its path within the package, so that an import finds the same file here as on disk."""
    return "/" + "/".join(module.parts[-3:])


def modules(game: Game) -> dict[str, str]:
    """The page's and the game's, as they are written, by their addresses."""
    paths = *_PAGE.glob("*.js"), *game[BOARD].SCRIPT.parent.glob("*.js")
    return {_address(path): path.read_text("utf-8") for path in paths}


def style() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(_PAGE.glob("*.css")))


def document(game: Game) -> str:
    start, board = _address(_PAGE / "start.js"), _address(game[BOARD].SCRIPT)
    html = (_PAGE / "index.html").read_text("utf-8")
    return html.format(title=escape(game.title), start=start, board=board)


def loader() -> str:
    """The one module that a widget takes. It loads the others."""
    return (_PAGE / "widget.js").read_text("utf-8")


def for_loader(game: Game) -> dict[str, object]:
    app, board = _address(_PAGE / "app.js"), _address(game[BOARD].SCRIPT)
    return {"modules": modules(game), "app": app, "board": board}
