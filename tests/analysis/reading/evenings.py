"""True evenings, written down in the many ways that people keep them."""

import csv
import io
from dataclasses import dataclass, field
from itertools import zip_longest

NAMES = ("Ana", "Bo", "Cy", "Žydrūnė", "Милош", "José", "Mary Ann", "Max", "Suma", "O'Neil", "Vi")
TITLES = (["Friday night"], ["Cards, at home"], ["Date", "2026-01-05"], ["Evening 12 of 2026"])
NOTES = (["what a night"], ["", "tea and cake"], ["back at 21:30"], ["table 3, by the window"])
LABELS = ("Total", "TOTALS:", "Sum", "Final", "Iš viso", "Ukupno", "Kokku", "")


def gin_match(source, finish):
    """Each hand's winner, its points and the columns that it went into; and the score."""
    columns, hands = [[[], []] for _ in range(3)], []
    left = 1000 if finish else source.randint(1, 8)
    while (playing := [at for at in range(3) if max(map(sum, columns[at])) < 100]) and left:
        seat, left = source.randrange(2), left - 1
        points = source.randint(1, 30) + 25 * (source.random() < 0.3)
        new = [at for at in playing if not columns[at][seat]][:1]
        reached = [at for at in playing if columns[at][seat]] + new
        for at in reached:
            columns[at][seat].append(points)
        hands.append((seat, points, reached))
    score = [0, 0]
    for column in columns:
        for seat, own in enumerate(column):
            closed, closer = max(map(sum, column)) >= 100, sum(own) >= 100
            bonus = 25 * len(own) + 100 * closer + 100 * (closer and not column[1 - seat])
            score[seat] += sum(own) + bonus * closed
    return hands, score


@dataclass
class Page:
    """A header, and for each match its lines and its sums, as cells without the first column."""

    header: list
    matches: list = field(default_factory=list)
    counted: int = 1
    """Lines to a hand or a deal."""


def _gin_list(source, names, matches, running):
    points = source.choice(("running total", "Points so far") if running else ("points", "Score"))
    page = Page([[source.choice(("winner", "Name", "Player")), points]])
    for hands, score in matches:
        totals, lines = [0, 0], []
        for seat, points, _ in hands:
            totals[seat] += points
            note = " (gin)" * (source.random() < 0.05)
            lines.append([names[seat] + note, totals[seat] if running else points])
        sums = source.choice((totals, totals, score))
        page.matches.append((lines, [[*each] for each in zip(names, sums, strict=True)]))
    return page


def _gin_columns(source, names, matches, running):
    page, nothing = Page([names]), source.choice(("", "-", None if running else 0))
    for hands, _ in matches:
        totals, lines = [0, 0], []
        for seat, points, _ in hands:
            totals[seat] += points
            lines.append(totals[:] if nothing is None else [nothing] * 2)
            lines[-1][seat] = totals[seat] if running else points
        page.matches.append((lines, [totals]))
    return page


def _gin_grid(source, names, matches, packed):
    order = [(seat, at) for seat in range(2) for at in range(3)]
    numerals = source.choice((("I", "II", "III"), "123", ("Game 1", "Game 2", "Game 3")))
    if by_game := source.random() < 0.5:
        order.sort(key=lambda each: each[1])
    titles = [(numerals[at], names[seat])[:: 1 if by_game else -1] for seat, at in order]
    upper = [top * (at % (2 if by_game else 3) == 0) for at, (top, _) in enumerate(titles)]
    page = Page(source.choice(([[*map(" ".join, titles)]], [upper, [own for _, own in titles]])))
    page.counted = 0 if packed else 1
    for hands, _ in matches:
        written, lines = {key: [] for key in order}, []
        for seat, points, reached in hands:
            for at in reached:
                written[seat, at].append(sum(written[seat, at][-1:]) + points)
            lines.append(
                [written[s, at][-1] if s == seat and at in reached else "" for s, at in order]
            )
        if packed:
            lines = [[*line] for line in zip_longest(*written.values(), fillvalue="")]
        page.matches.append((lines, [[sum(own[-1:]) or "" for own in written.values()]]))
    return page


GIN_LAYOUTS = [(write, kind) for write in (_gin_list, _gin_columns, _gin_grid) for kind in (0, 1)]


def gin_evening(source, layout):
    names, count = source.sample(NAMES, 2), source.choice((1, 1, 2, 3))
    matches = [gin_match(source, at < count - 1 or source.random() < 0.7) for at in range(count)]
    truth = {name: sum(score[seat] for _, score in matches) for seat, name in enumerate(names)}
    write, kind = GIN_LAYOUTS[layout]
    return _text(source, write(source, names, matches, kind), "Hand"), truth


def rinjonas_deal(source):
    """By seat: points, dashes, and the two kinds of fine."""
    cards = [12, 12, 2, 2, *[11, 10, 4, 3] * 4, *[0] * 12]
    source.shuffle(cards)
    points, dashes, tricks = [sum(cards[30:]), 0, 0], [0] * 3, [0] * 3
    for trick in range(10):
        seat, worth = source.randrange(3), sum(cards[3 * trick : 3 * trick + 3]) + 10 * (trick == 9)
        points[seat], tricks[seat] = points[seat] + worth, tricks[seat] + 1
        dashes[seat] += not worth
    bower = source.sample((5, -5, 0), 3) if source.random() < 0.15 else [0] * 3
    trickless = [2 * tricks.count(0) - 6 * (not own) for own in tricks]
    return source.sample([*zip(points, dashes, bower, trickless, strict=True)], 3)


def _cents(deals):
    totals = [[*map(sum, zip(*own, strict=True))] for own in zip(*deals, strict=True)]
    cents, best = [bower + trickless for *_, bower, trickless in totals], max(totals)[0]
    winners = [seat for seat in range(3) if totals[seat][0] == best]
    for seat, (points, dashes, *_) in enumerate(totals):
        if len(deals) == 3 and seat not in winners:
            owed = 5 if dashes >= 3 or not points else 4 - min(points // 50, 3)
            cents[seat] -= owed
            for winner in winners:
                cents[winner] += owed / len(winners)
    return totals, cents


RINJONAS_LAYOUTS = [(down, kind) for down in (0, 1) for kind in ("points", "running", "totals")]


def rinjonas_evening(source, layout):
    down, kind = RINJONAS_LAYOUTS[layout]
    names, count = source.sample(NAMES, source.choice((3, 3, 4))), source.choice((1, 2, 4))
    facts = source.choice(([], ["dashes", "fines"], ["dashes", "bower fines", "trickless fines"]))
    facts = [] if kind == "running" else facts
    truth, page = dict.fromkeys(names, 0), Page([], counted=(3 if down else 1) * (kind != "totals"))
    each = [f"{name} {fact}".strip() for name in names for fact in ("", *facts)]
    page.header = [["player", "points", *facts] if down else each]

    def cells(own):
        points, dashes, bower, trickless = own
        return [points, *{0: [], 2: [dashes, bower + trickless], 3: own[1:]}[len(facts)]]

    def lines(playing, figures):
        by_name = dict(zip(playing, map(cells, figures), strict=True))
        if down:
            return [[name, *own] for name, own in by_name.items()]
        return [[cell for name in names for cell in by_name.get(name, [""] * (1 + len(facts)))]]

    for at in range(count):
        playing = [name for name in names if len(names) == 3 or name != names[at]]
        played = 3 if at < count - 1 or kind == "totals" else source.choice((1, 2, 3, 3, 3))
        deals = [rinjonas_deal(source) for _ in range(played)]
        deals = deals if facts else [[(own[0], 0, 0, 0) for own in deal] for deal in deals]
        totals, cents = _cents(deals)
        for name, own in zip(playing, cents, strict=True):
            truth[name] += own
        if kind == "running":
            deals = [_cents(deals[: number + 1])[0] for number in range(played)]
        written = [line for deal in deals for line in lines(playing, deal)]
        sums = lines(playing, totals)
        page.matches.append((sums, []) if kind == "totals" else (written, sums))
    return _text(source, page, "Deal"), truth


def _text(source, page, counter):
    """With titles, numbers or dates, headings, sums, gaps and notes, at random."""

    def chance(share):
        return source.random() < share

    margin = source.choice(
        (None, counter, counter, "Round", "Date") if page.counted else (None, "")
    )
    label = source.choice(LABELS) if chance(0.6) else None
    parting = source.choice(("Match {}", "Game {}", "header", "gap", None))

    def row(first, cells):
        return [*[first] * (margin is not None), *cells]

    header = [
        row(margin * (line is page.header[-1]) if margin else "", line) for line in page.header
    ]
    rows = [*source.sample(TITLES, source.randrange(3)), *[[]] * chance(0.3), *header]
    for number, (lines, sums) in enumerate(page.matches, 1):
        if parting and "{}" in parting:
            rows.append([parting.format(number)])
        elif parting and number > 1:
            rows += header if parting == "header" else [[]]
        for at, line in enumerate(lines):
            first = {"Date": "2026-01-05", "": ""}.get(margin, at // (page.counted or 1) + 1)
            if at % (page.counted or 1) == 0:
                rows += [[]] * chance(0.03) + [source.choice(NOTES)] * chance(0.03)
            rows.append(row(first, line))
        if label is not None and sums:
            rows += [[]] * (chance(0.4) or not label)
            rows += [[label]] * (margin is None and bool(label))
            rows += [row(label * (at == 0 or chance(0.5)), line) for at, line in enumerate(sums)]
    rows += [source.choice(NOTES)] * chance(0.2)
    text = io.StringIO()
    csv.writer(text, delimiter=source.choice(",;\t|")).writerows(rows)
    return text.getvalue()
