"""The page's script and style. A widget takes a single module, so the script's files are joined."""

import re
from html import escape
from pathlib import Path

from analysis.model.game import Game
from analysis.practice.board import BOARD

_PAGE = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\.[^"]*";\n', re.MULTILINE)
_SHARED = ("dom", "cards", "felt", "panels", "chart", "dialogs")
_VIEWS = ("play", "review", "drills", "progress", "app")


def script(game: Game) -> str:
    shared, views = ([_PAGE / f"{name}.js" for name in names] for names in (_SHARED, _VIEWS))
    parts = *shared, game[BOARD].SCRIPT, *views
    return "\n".join(_IMPORT.sub("", each.read_text("utf-8")) for each in parts)


def style() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(_PAGE.glob("*.css")))


def document(game: Game) -> str:
    return (_PAGE / "index.html").read_text("utf-8").replace("{title}", escape(game.title))


def starter() -> str:
    """What connects the script to the server, where there is no notebook."""
    return (_PAGE / "start.js").read_text("utf-8")
