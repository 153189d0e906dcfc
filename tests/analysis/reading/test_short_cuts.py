"""Each quick way of reading a position gives what the long way gives, refusals included."""

import io
import json
import random
import sys

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.gin.reading import read_position as gin_reading
from analysis.reading.cards import read_cards, reader
from analysis.reading.read_position import TYPED_POSITIONS
from analysis.reading.rules import read_rules
from analysis.reading.strategies import read_players
from analysis.rinjonas.game import RINJONAS
from analysis.rinjonas.reading import read_position as rinjonas_reading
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


def misremembered(told, rng):
    """With things left out, and now and then two cards mixed up."""
    kept = {key: text for key, text in told.items() if key == "cards" or rng.random() > 0.15}
    cards = [word for text in kept.values() for word in text.split() if word[1:] in [*"CDHS"]]
    one, other = rng.sample(cards, 2)
    swap = {one: other, other: rng.choice([one, other])} if rng.random() < 0.6 else {}
    return {key: " ".join(swap.get(w, w) for w in text.split()) for key, text in kept.items()}


def reading(rules, told):
    known = {key: text for key, text in told.items() if key != "cards"}
    try:
        position = rules.game[TYPED_POSITIONS](rules, told["cards"], **known)
    except InputError as refusal:
        return str(refusal)
    view = position.view
    return position.to_dict(), [view[name].tobytes() for name in view.dtype.names[:-2]]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (GIN, "max_hands=3"),
        (GIN, "oklahoma:spade_doubles=true,last_discard_knock=true,max_hands=2"),
        (RINJONAS, None),
        (RINJONAS, "at_most_one_ten=true,ten_low=true"),
    ],
    ids=str,
)
def test_one_call_finds_the_view_that_the_stepper_does(game, rules, monkeypatch):
    rules, rng = read_rules(game, rules), random.Random(2)
    asked = [
        each
        for told in typed_positions(rules, 150)
        for each in (told, *(misremembered(told, rng) for _ in range(4)))
    ]
    quick = [reading(rules, each) for each in asked]
    monkeypatch.setattr(gin_reading, "_is_in_full_swing", lambda *_: False)
    monkeypatch.setattr(rinjonas_reading, "_play_through", lambda *_: None)
    assert quick == [reading(rules, each) for each in asked]
    assert 50 < sum(isinstance(each, str) for each in quick) < 500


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
