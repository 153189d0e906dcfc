"""The sums that were left out of a sheet, and whether its scores bear them out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from analysis.model.match import Match
from analysis.model.rules import Rules
from analysis.reading.sheets.cells import folded, number_in
from analysis.reading.sheets.players import bare
from analysis.reading.sheets.table import POINTS, Layout, Row, ScoreTable, listed, within


def true_figures(matches: Sequence[Match]) -> defaultdict[str, set[float]]:
    """Each player's, for a match or the evening so far, without signs. All stand under no name."""
    figures, evening = defaultdict[str, set[float]](set), defaultdict[int, Counter[str]](Counter)
    for match in matches:
        for kind, tally in enumerate(match.tallies()):
            evening[kind].update(dict(zip(match.players, tally, strict=True)))
            for own in (dict(zip(match.players, tally, strict=True)), evening[kind]):
                margin = (max(own.values()) - min(own.values())) * (len(own) == 2)
                for name, figure in own.items():
                    figures[folded(bare(name))] |= {0, abs(figure), margin}
                figures[""] |= {0, *map(abs, own.values()), margin, sum(own.values())}
    return figures


def require_true_claims(rules: Rules, table: ScoreTable, matches: Sequence[Match]) -> None:
    figures = true_figures(matches) if table.claims else {}
    for name, number, refusal in table.claims:
        rules_say = rules.values.values() if name is None else ()
        if abs(number) not in (*figures.get(name or "", ()), *rules_say):
            raise refusal


@dataclass
class Sums:
    places: dict[str, None] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)

    def leave_out(self, rows: Sequence[Row]) -> None:
        self.places |= dict.fromkeys(within(row.place) for row in rows)

    def check(self, row: Row, name: str, right: int, also_right: Collection[float]) -> None:
        written = number_in(row["points"])
        if written is not None and written != right and abs(written) not in also_right:
            self.disagreements.append(
                f"The sum of {written}{f' for {name}' * bool(name)} disagrees with the {right} "
                f"that the entries give, and was left out ({row.place})."
            )

    def report(self, table: ScoreTable, layout: Layout, reading: str, notes: list[str]) -> None:
        """Say how the sheet was read."""
        numbers = f"each {layout.counter}'s points" if reading == POINTS else "running totals"
        if table.shape:
            table.remarks.insert(0, f"Read as {table.shape}, with {numbers}.")
        if self.places:
            table.remarks.append(f"Left out as sums: {listed([*self.places])}.")
        notes.extend(self.disagreements)
