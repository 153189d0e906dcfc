"""Labels such as `Total`, and telling them from names."""

from collections.abc import Iterable, Mapping, Sequence

from analysis.errors import InputError, quoted
from analysis.reading.sheets import words as vocabulary
from analysis.reading.sheets.cells import NOTHING, folded, number_in
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Layout, Line, Mark
from analysis.reading.sheets.words import NO_WINNER, TITLES, without_note, words

_MARKS = {
    Mark.DASHES: TITLES["dashes"],
    Mark.FINES: TITLES["fines"],
    Mark.FIGURE: vocabulary.FIGURES,
    Mark.OUTCOME: vocabulary.OUTCOMES,
    Mark.SUM: vocabulary.SUMS,
    Mark.BONUS: vocabulary.BONUSES,
    Mark.DOUBT: vocabulary.RESULTS | vocabulary.RUNNING_WORDS | TITLES["points"],
}
_KEYWORDS = frozenset().union(*_MARKS.values())
_MOST_WORDS = 6


def label(text: str) -> Mark | None:
    said = words(text)
    if said in (("hands", "won"), ("games", "won"), ("hands", "played")):
        return Mark.FIGURE
    if len(said) > _MOST_WORDS or text.startswith("="):
        return Mark.SUM if text == "=" else None
    if said[:1] == ("final",) and said[1:] in (("hand",), ("deal",), ("round",)):
        return None
    return next((mark for mark, known in _MARKS.items() if known.intersection(said)), None)


def is_only_label(text: str, names: Iterable[str]) -> bool:
    """Unlike a note such as `total disaster`."""
    rest = {*words(text)} - _KEYWORDS - vocabulary.FILLERS
    rest = rest.difference(*map(words, names))
    return label(text) is not None and all(map(str.isdigit, rest))


def player_in(text: str, names: Iterable[str]) -> str:
    """Whose sum a label such as `Ana's total` names, if anyone's."""
    return next((name for name in names if set() < {*words(name)} <= {*words(text)}), "")


def listed_names(
    lines: Sequence[Line], columns: Mapping[str, int], layout: Layout
) -> dict[str, str]:
    """The players' names by their folded form.

    A word for a sum is a name if its numbers are no sums, and the table has a seat for it.
    """
    names = {folded(name): name for name in layout.named}
    unsure: dict[str, list[tuple[str, str, bool]]] = {}
    total, starts, added, last = 0, {0}, 0, ""
    for line in lines:
        name, points = (without_note(line.cell(columns[key])) for key in layout.typed[:2])
        place, number = line.place, number_in(points)
        if name in NOTHING or number is None:
            continue
        last = place
        if not label(name) or Players(layout.named).find(name) is not None:
            total, added = total + number, added + 1
            if number or name.casefold() not in NO_WINNER:
                names.setdefault(folded(name), name)
            continue
        if "total" not in folded(name) and not layout.named:
            is_sum = (total - number in starts and added > 1) or layout.is_whole(number or 1)
            unsure.setdefault(folded(name), []).append((place, name, is_sum))
        starts.add(total)
    for key, rows in unsure.items():
        (place, name, _), is_free = rows[0], len(names) < layout.people[0]
        if all(is_sum for *_, is_sum in rows) or len(names) >= layout.people[-1]:
            continue
        if player_in(name, names.values()) or (len(words(name)) > 1 and is_only_label(name, ())):
            continue
        is_unsure = place == last or 2 * sum(is_sum for *_, is_sum in rows) >= len(rows)
        if is_free and is_unsure and not layout.deal_points:
            raise InputError(
                f"{place}: {quoted(name)} may be a player or a label; "
                "name the players with --players"
            )
        if is_free or (len(words(name)) == 1 and label(name) is Mark.SUM):
            names[key] = name
    return names
