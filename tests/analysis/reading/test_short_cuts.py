"""What is remembered or skipped for speed changes no answer, and no refusal."""

import io
import json
import random
import sys

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.reading.cards import read_cards, reader
from analysis.reading.rules import read_rules
from analysis.reading.strategies import read_players
from analysis.rinjonas.game import RINJONAS
from analysis.rows.moves import moves_of
from analysis.running.seating import Seating
from simcore.records import blank


def typed_positions(rules, count):
    game, rng = rules.game, random.Random(1)
    players = read_players(game, ["random", *["heuristic"] * (game.seats - 1)])
    kind, seating, met = moves_of(game), Seating(rules, players), blank(game.engine.view, 1)
    for match in range(count):
        rows = kind.play(seating, 1, match, 1)
        step = rng.randrange(min(len(rows), rng.choice([4, 999])))
        seating.play_moves(1, match, 1, step, met)
        past = rows[: step + 1]
        yield kind.typed(kind.played(rules, past, met[0], 0.0).position, past)


def test_plain_cards_are_read_as_any_others(monkeypatch):
    rng, words = random.Random(3), list(reader._PLAIN)
    gaps = [" ", ",", ", ", "\n", "\t ", "\u00a0", "\x1f", " ,, "]
    texts = ["", " , ", *words]
    texts += [rng.choice(gaps).join(rng.choices(words, k=rng.randint(2, 6))) for _ in range(1500)]

    def read(text):
        try:
            return read_cards(text)
        except InputError as refusal:
            return str(refusal)

    quick = list(map(read, texts))
    monkeypatch.setattr(reader, "_PLAIN", {})
    assert quick == list(map(read, texts))


def test_a_sheet_in_a_file_is_read_anew_and_a_typed_one_keeps_its_notes(tmp_path):
    asked, file = {"cards": "7H 8H 9H KS KC KD 2C 3C 4C 6S", "upcard": "5C"}, tmp_path / "me 20"
    for points in (20, 30):
        file.write_text(f"winner,points\nme,{points}\n", encoding="utf-8")
        answer = gin.decide("simple", **asked, sheet=str(file)).to_dict()
        assert answer["position"]["sheet"]["totals"]["mine"][0] == points
    first, again = (gin.decide("simple", **asked, sheet="me:70/33", seed=1) for _ in range(2))
    assert first.to_dict() == again.to_dict()


@pytest.mark.parametrize(("game", "verbs"), [(GIN, gin), (RINJONAS, rinjonas)], ids=str)
def test_a_stream_answers_each_line_as_if_it_were_the_only_one(game, verbs, monkeypatch, capsys):
    presets = [None, *game.presets][:4]
    asked = [
        told | {"rules": presets[line % len(presets)], "seed": line}
        for line, told in enumerate(typed_positions(read_rules(game), 40))
    ]
    lines = "".join(json.dumps(each) + "\n" for each in asked)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert run([game.name, "decide", "random", "--stream"]) == 0

    def alone(told):
        try:
            return verbs.decide("random", **told).to_dict()
        except InputError as refusal:
            return {"error": str(refusal)}

    answers = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert answers == list(map(alone, asked))
    assert sum("move" in each for each in answers) > 25
