"""Score sheets as spreadsheets and people save them."""

import io
import random
import re
import unicodedata
import zipfile
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest

from analysis import gin
from analysis.errors import InputError
from analysis.reading.sheets.table import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from analysis.reading.sheets.workbook import MAX_UNPACKED_BYTES

CLEAN = "winner,points\nŽydrūnė,37\nŽydrūnė,21\nJosé,16\nŽydrūnė,12\n"
ROWS = [("winner", "points"), ("Žydrūnė", 37), ("Žydrūnė", 21), ("José", 16), ("Žydrūnė", 12)]
TOTALS = {"Žydrūnė": 115, "José": 16}


@pytest.fixture
def read(tmp_path):
    def totals(content, **options):
        path = tmp_path / "evening.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return gin.sheet(path, **options).to_dict()["totals"]

    return totals


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def struck_out():
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook(one=ROWS))), io.BytesIO()
    book["one"]["B3"].font = openpyxl.styles.Font(strike=True)
    book.save(saved)
    return saved.getvalue()


MESSY = {
    **{name: CLEAN.replace(",", mark) for name, mark in (("semicolons", ";"), ("tabs", "\t"))},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1257")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "title": 'sep=;\n"Friday" night, at home\n\n' + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n\n , \n"),
    "extra columns": CLEAN.replace(",", ',"a, b",').replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", "\xa0 ,  ").replace("37", '"37" '),
    "case": CLEAN.replace("winner,points", "WINNER,Points (net)").replace("nė,21", "NĖ,21"),
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "accents left out": CLEAN.replace("Žydrūnė,12", "Zydrune,12"),
    "numbers": CLEAN.replace("37", "37.0").replace("21", '"21,00"').replace("16", "1.6E+01"),
    "units": CLEAN.replace("points\n", "points\n,(pts)\n"),
    "full stop": CLEAN.replace("nė,12", "nė.,12"),
    "total": CLEAN + "Total,86\n",
    "dead hands": CLEAN + "dead,\n-,0\n",
    "Lithuanian": CLEAN.replace("winner,points", "Laimėtojas,Taškai").encode("cp1257"),
    "xlsx": workbook(notes=[["nothing"]], scores=[["Friday"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("mess", MESSY)
def test_a_messy_file_reads_like_a_clean_one(read, mess):
    assert read(MESSY[mess]) == TOTALS


@pytest.mark.parametrize(
    ("name", "page"),
    [("José", "cp1252"), ("Miloš", "cp1250"), ("Łukasz", "cp1250"), ("Милош", "cp1251")],
)
def test_a_code_page_is_known_by_the_names(read, name, page):
    assert read(f"winner,points\n{name},5\n".encode(page))[name] == 5


def test_a_code_page_that_could_be_two_is_named_and_can_be_overruled(read, capsys, monkeypatch):
    monkeypatch.delenv("CARDLAB_QUIET", raising=False)
    content = "winner,points\nĐorđe,5\n".encode("cp1250")
    assert sorted(read(content).values()) == [0, 5]
    assert re.search(r"read as cp125\d.*--encoding", capsys.readouterr().err)
    assert read(content, encoding="cp1250")["Đorđe"] == 5
    assert "--encoding" not in capsys.readouterr().err
    assert read(content, players="ĐORĐE,Bo")["ĐORĐE"] == 5
    content = "winner,points\nRūta,5\n".encode("cp1257")
    assert read(content, encoding="cp1257")["Rūta"] == read(content, players="Rūta,Bo")["Rūta"] == 5


REFUSED = {
    "row 2: points '1.234' may have a decimal or a thousands": CLEAN.replace("37", "1.234"),
    "row 2, column C: '7' may change the score": CLEAN.replace("37", "3,7"),
    "row 4: points must be a whole number": CLEAN.replace("16", "n/a"),
    "row 4: there is no number for points": CLEAN.replace("16", ""),
    "row 4: '16' points have no winner": CLEAN.replace("José", ""),
    "row 2: its quotes do not pair up": CLEAN.replace("37", '37,"good'),
    "row 1: 2 columns could be 'points'": CLEAN.replace("points", "points,Points"),
    "row 2, column C: '1' under 'matchh'": "winner,points,matchh\nAna,5,1\nAna,6,2\n",
    "row 7: a new match starts here": CLEAN + CLEAN,
    "has no column 'points'": CLEAN.replace("points", "amount"),
    "no rows below its header": "winner,points\n",
    "is empty": "",
    "row 2: points is a formula with no saved value": workbook(one=[ROWS[0], ("Ana", "=1+1")]),
    "choose with --worksheet": workbook(one=ROWS, two=ROWS),
    "worksheet 'two', row 1, column A: 'José, 9'": workbook(
        one=ROWS, two=[["José", 9], ["tea"], ["cake"]]
    ),
    "B3 is struck out": struck_out(),
    "damaged or no xlsx": workbook(one=ROWS)[:500],
    "old xls file": b"\xd0\xcf\x11\xe0",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(read, message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message])


def test_a_worksheet_can_be_chosen(read):
    assert read(workbook(one=ROWS[:2], two=ROWS), worksheet="Two") == TOTALS


def inflated():
    saved = io.BytesIO(workbook(one=ROWS))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * MAX_UNPACKED_BYTES)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("unit", "content"),
    [
        ("bytes", lambda: CLEAN + " " * MAX_FILE_BYTES),
        ("rows", lambda: CLEAN + "José,1\n" * MAX_ROWS),
        ("columns", lambda: CLEAN + "José,1" + ",x" * MAX_COLUMNS),
        ("bytes, unpacked", inflated),
        ("rows", lambda: workbook(one=[*ROWS, *[[]] * 2 * MAX_ROWS, ROWS[1]])),
        ("columns", lambda: workbook(one=[*ROWS, [None] * 2 * MAX_COLUMNS + [1]])),
    ],
)
def test_limits_are_refused(read, unit, content):
    with pytest.raises(InputError, match=rf"limit of [\d,]+ {unit}$"):
        read(content())


@pytest.mark.parametrize(
    "entries",
    [
        ["Žydrūnė:37", "Žydrūnė=21", "José:16", "Žydrūnė:12"],
        ["Žydrūnė 37, Žydrūnė 21; José 16 Žydrūnė 12"],
        ["Žydrūnė", "37", "Žydrūnė", "21", "José", "16", "Žydrūnė", "12"],
        ROWS[1:],
        [ROWS[1:]],
        [[dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]],
        [pd.DataFrame([*ROWS[1:], (None, None)], columns=ROWS[0])],
    ],
)
def test_entries_need_no_file(entries):
    assert gin.sheet(*entries).to_dict()["totals"] == TOTALS


def test_damaged_text_gives_a_result_or_a_clear_error(read):
    source = random.Random(1)
    for _ in range(300):
        content = bytearray(CLEAN.encode())
        for _ in range(source.randint(1, 3)):
            content[source.randrange(len(content))] = source.choice(b'",;\n\r\0-.e9\xff :')
        with suppress(InputError):
            read(bytes(content))
        with suppress(InputError):
            gin.sheet(content.decode("latin-1").replace(",", ":").partition("\n")[2])
