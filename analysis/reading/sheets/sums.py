"""The sums that were left out of a sheet, and what is said of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from analysis.reading.sheets.cells import number_in
from analysis.reading.sheets.table import POINTS, Layout, Row, Table, listed


@dataclass
class Sums:
    places: dict[str, None] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)

    def leave_out(self, rows: Sequence[Row]) -> None:
        self.places |= dict.fromkeys(row.place.rpartition(", ")[2] for row in rows)

    def check(self, row: Row, name: str, right: int, also_right: Collection[float]) -> None:
        written = number_in(row["points"])
        if written is not None and written != right and written not in also_right:
            self.disagreements.append(
                f"The sum of {written}{f' for {name}' * bool(name)} disagrees with the {right} "
                f"that the entries give, and was left out ({row.place})."
            )

    def report(self, table: Table, layout: Layout, reading: str, notes: list[str]) -> None:
        """Say how the sheet was read."""
        numbers = f"each {layout.counter}'s points" if reading == POINTS else "running totals"
        if table.shape:
            table.remarks.insert(0, f"Read as {table.shape}, with {numbers}.")
        if self.places:
            wrong = f"; {len(self.disagreements)} disagree with the entries" * bool(
                self.disagreements
            )
            table.remarks.append(f"Left out as sums: {listed([*self.places])}{wrong}.")
        notes.extend(self.disagreements)
