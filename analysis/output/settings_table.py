"""Rules or a strategy's parameters, as they are shown."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analysis.output.blocks import Block, Grid, Heading, value_text


class SettingsTable(NamedTuple):
    title: str
    above: Sequence[str]
    rows: list[dict[str, Any]]
    below: Sequence[str]

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.title)
        yield from self.above
        if self.rows:
            cells = [list(map(value_text, row.values())) for row in self.rows]
            yield Grid(list(self.rows[0]), cells)
        yield from self.below
