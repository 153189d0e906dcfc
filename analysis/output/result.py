"""What every verb returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from analysis.blocks import Block, with_cards
from analysis.output.html import STYLE, as_html
from analysis.output.markdown import as_markdown
from analysis.output.text import as_text, for_terminal

if TYPE_CHECKING:
    import pandas as pd


def as_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    import pandas as pd  # slow to import, and the command line seldom needs it

    return pd.DataFrame(rows)


class Shown(ABC):
    """Prints well in a terminal and in Jupyter."""

    _has_cards: ClassVar[bool] = False
    """Whether the words like 7H in its blocks are cards."""

    @abstractmethod
    def _blocks(self) -> Iterator[Block]: ...

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def __rich_console__(self, *_: object) -> Iterator[object]:
        return for_terminal(self._blocks())

    def _page_blocks(self) -> Iterator[Block]:
        """For a page of its own, which has room for more."""
        return self._blocks()

    def _drawn_blocks(self, on_a_page: bool = False) -> list[Block]:
        blocks = self._page_blocks() if on_a_page else self._blocks()
        return [with_cards(block) if self._has_cards else block for block in blocks]

    def _repr_html_(self) -> str:
        return as_html(self._drawn_blocks()) + STYLE

    def _repr_markdown_(self) -> str:
        return as_markdown(self._drawn_blocks())


class Result(Shown):
    """Also converts to plain data or a DataFrame."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    @abstractmethod
    def _rows(self) -> list[dict[str, Any]]: ...

    @property
    def frame(self) -> pd.DataFrame:
        """The result as a tidy table."""
        return as_frame(self._rows())
