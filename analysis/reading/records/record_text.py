"""The text form of a record: a line for each statement, turned into the same data as JSON.

Only the wording is checked here. What the statements say is checked as for any record.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from analysis.errors import InputError, blaming, quoted, unknown
from analysis.model.game import Game
from analysis.model.record import RECORD_FORMAT
from analysis.model.variants import not_played, refuse_variant
from analysis.reading.cards import LONGEST_TEXT
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.head import require_format, require_game, written_rules
from analysis.reading.records.record_field import Field, Line, Trail
from analysis.reading.records.source import MAX_LINES, read_json
from analysis.reading.sheets.cells import cell_text, read_number
from analysis.reading.sheets.players import Players
from analysis.reading.sheets.table import Layout
from analysis.reading.sheets.typed import read_entries
from analysis.reading.sizes import MAX_SEED, MAX_SIZE, whole_number

HEAD_WORDS = ("format", "game", "players", "rules", "before", "seed", "match", "strategy")
LONGEST_NAME = 4  # words

_QUOTE = r'"(?:\\.|[^"\\])*+"?'
_UNCOMMENTED = re.compile(rf'(?:[^#"]|{_QUOTE})*+')
_NAME = re.compile(rf'(?:[^,;"]|{_QUOTE})++')
_NAMED = re.compile(r' named (?=")')
_NUMBERED = re.compile(r"(?:(\d{1,9})[.):]? |(\d{1,9})[.)])?(.*)", re.ASCII)
_KEYWORD = re.compile(r"([^ :=]*) ?[:=]? ?(.*)")
_SEAT = re.compile(r"seat (\d)", re.ASCII | re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?i)(?:my|(.{1,100}?)['’]s) (?:hand|cards)(?: (?:is|was|are|were))?:? ")
_WAS_DEALT = re.compile(
    r"(?i)(?:(?: am| is| was| are| were|['’]m) (?:dealt|holding)|['’]ve(?: got)?"
    r"| (?:gets?|got)(?: dealt)?| start(?:s|ed)? with)\b"
)
_IS_DEALER = re.compile(r"(?i)(?: am| is| was|['’]m) (?:the )?dealer\.?$")
_ROUNDING = re.compile(r"(?i)^(?:the )?(?:first )?(upcard|turned)(?: card)?(?: is| was)?\b")
_I_AM = re.compile(r"i(?: am|['’]m) (.+?)\.?", re.IGNORECASE)
_ME = ("me", "i", "myself")
_THE_OTHER = ("he", "she", "they", "them", "opponent", "the opponent", "my opponent")
OTHER_FORMS = {
    "deals": "dealt",
    "holds": "held has have had",
    "passes": "pass passed",
    "draws": "drew",
    "takes": "took pick picks picked",
    "discards": "discarded discarding throw throws threw throwing",
    "knocks": "knocked knocking",
    "goes": "go went",
    "shows": "showed showing",
    "spreads": "meld melds melded",
    "lays": "laid laying",
    "counts": "counted keep keeps kept",
    "scores": "scored win wins won",
    "plays": "played",
    "leads": "led",
}
_VERBS = {form: verb for verb, forms in OTHER_FORMS.items() for form in (verb, *forms.split())}


def verb_of(word: str) -> str:
    """As in "Ana passes", also where it says "I pass" or "Ana passed"."""
    word = word.lower().strip(",;:.")
    return _VERBS.get(word, word.removesuffix("s") + "s")


def listed(cards: Sequence[str]) -> str:
    """One UNKNOWN stands for all."""
    return " ".join(dict.fromkeys(sorted(cards, key=UNKNOWN.__eq__)))


def _name(text: str) -> Any:
    return read_json(text) if text.startswith('"') else text


class RecordText(ABC):
    VERBS: ClassVar[tuple[str, ...]]
    """What a player can do, beside dealing and holding."""
    WORDS: ClassVar[tuple[str, ...]]
    """What can begin a line in a deal."""
    DEALT: ClassVar[str]
    """The key for the cards dealt."""
    MOVES: ClassVar[tuple[str, ...]]
    """The keys that a deal has once play has begun."""
    SCORE: ClassVar[tuple[str, ...]]
    """The numbers in an entry of the score before the record."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._key = f"{self._game.deal}s"
        self._record: dict[str, Any] = {self._key: []}
        self._lines: dict[Trail, Line] = {}
        self._line = Line(0)
        self._find = Players(()).find
        self._me: int | None = None

    @abstractmethod
    def act(self, seat: int, verb: str, rest: str) -> int | None:
        """Take a player's statement, and return the number of its move if it is one."""

    @abstractmethod
    def state(self, word: str, rest: str) -> None:
        """Take a statement that begins with one of the WORDS."""

    @classmethod
    @abstractmethod
    def tell(cls, deal: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        """The lines of a deal that follow its cards."""

    @classmethod
    def tell_score(cls, record: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        if "before" in record:
            entries = [(who[e["seat"]], *(str(e[k]) for k in cls.SCORE)) for e in record["before"]]
            yield f"before {' '.join(map(':'.join, entries))}"

    @property
    def deal(self) -> dict[str, Any]:
        if not self._record[self._key]:
            self._begin()
        return self._record[self._key][-1]

    def note(self, *trail: str | int) -> None:
        """Remember that this line gave a part of the deal."""
        self.note_in_head(self._key, len(self._record[self._key]) - 1, *trail)

    def note_in_head(self, *trail: str | int) -> None:
        if trail in self._lines:
            raise InputError(f"line {self._lines[trail].number} has already said this")
        self._lines[trail] = self._line

    def put(self, key: str, value: object) -> None:
        deal = self.deal
        self.note(key)
        deal[key] = value

    def put_by_seat(self, key: str, seat: int, cards: str) -> None:
        self.deal.setdefault(key, [UNKNOWN] * self._game.seats)[seat] = cards
        self.note(key, seat)

    def _begin(self) -> None:
        self._record[self._key].append({self.DEALT: [UNKNOWN] * self._game.seats})
        self.note()

    def _seat(self, name: str) -> int | None:
        if (found := _SEAT.fullmatch(name)) and int(found[1]) < self._game.seats:
            return int(found[1])
        if (seat := self._find(name)) is not None or self._me is None:
            return seat
        if name.lower() in _THE_OTHER and self._game.seats == 2:
            return 1 - self._me
        return self._me if name.lower() in _ME else None

    def seat(self, name: str) -> int:
        if (seat := self._seat(name)) is None:
            raise self._stranger(name)
        return seat

    def _stranger(self, name: str) -> InputError:
        if "players" in self._record and name.lower() in _ME:
            return InputError(f"who is {quoted(name)}? Call yourself Me, or add a line: I am NAME")
        if "players" in self._record:
            return unknown("player", name, self._record["players"])
        return InputError(f"unknown player {quoted(name)}; first give a line like: players Ana, Bo")

    def _players(self, text: str) -> list[str]:
        names = [_name(name.strip()) for name in _NAME.findall(text)]
        if len(names) < self._game.seats and '"' not in text:
            names = [name for part in names for name in part.split(" and ")]
        if len(names) == 1 and '"' not in text:
            names = text.split()
        if len(names) != self._game.seats:
            variant = f"; {not_played(f'{self._game.title} for {len(names)}')}"
            note = variant if len(names) > 1 and "," in text else ""
            raise InputError(f"name {self._game.seats} players, with commas between them{note}")
        self._find = cache(Players(names).find)
        self._me = next((seat for seat in map(self._find, _ME) if seat is not None), None)
        return names

    def _before(self, text: str) -> Iterator[dict[str, int]]:
        layout = Layout(("player", *self.SCORE))
        for row in read_entries([text], layout).rows:
            seat = self.seat(row["player"])
            given = [key for key in self.SCORE if row[key] or key == "points"]
            yield {"seat": seat} | {k: read_number(k, row[k], -MAX_SIZE, MAX_SIZE) for k in given}

    def _rules(self, text: str) -> object:
        notation, *name = _NAMED.split(text, maxsplit=1)
        if not name:
            return notation
        return {"name": _name(name[0]), **written_rules(self._game, notation).values}

    def _head(self, word: str, rest: str) -> None:
        if not rest:
            raise InputError(f"{word} needs something after it")
        if word == "strategy":
            self._record.setdefault("strategies", []).append(read_json(rest))
            return
        if word in self._record:
            raise InputError(f"line {self._lines[word,].number} has already given the {word}")
        value: object = rest
        if word in ("format", "seed", "match"):
            value = whole_number(word, rest, 0, MAX_SEED)
        elif word == "players":
            value = self._players(rest)
        elif word == "rules":
            value = self._rules(rest)
        elif word == "before":
            value = list(self._before(rest))
        self._record[word], self._lines[word,] = value, self._line
        # At once, since the lines of another format or game would only be misunderstood.
        require_format(Field(self._record.get("format")))
        require_game(self._game, Field(self._record.get("game")))

    def _heading(self, rest: str) -> None:
        word, place = self._game.deal, len(self._record[self._key])
        if rest.rstrip(":.") not in ("", str(place)):
            raise InputError(
                f"{word}s count from 0, so this is {word} {place}, not {quoted(rest)}; "
                "the number may be left out"
            )
        self._begin()

    def _position(self, text: str) -> None:
        """A key of the JSON, with a number or with cards."""
        key, _, value = text.partition(" ")
        if not value:
            raise InputError("write a key and its value after 'position'")
        told, key = self.deal.setdefault("position", {}), key.lower().rstrip(":")
        self.note("position", key)
        words = value.replace(",", " ").split()
        told[key] = whole_number(key, value, 0, MAX_SIZE) if value.isdecimal() else words

    def _player_line(self, seat: int, verb: str, rest: str) -> int | None:
        self._line = Line(self._line.number, seat)
        begun = any(key in self.deal for key in self.MOVES)
        if verb == "deals":
            if rest.strip("."):
                raise InputError(f"nothing follows 'deals', so not {quoted(rest)}")
            if begun or "dealer" in self.deal:
                self._begin()
            self.put("dealer", seat)
        elif verb != "holds":
            return self.act(seat, verb, rest)
        elif begun:
            raise InputError("'holds' gives the cards as dealt, between 'deals' and the first move")
        else:
            self.put_by_seat(self.DEALT, seat, rest)
        return None

    def _statement(self, text: str) -> int | None:
        if (owner := _POSSESSIVE.match(text)) and self._seat(owner[1] or "I") is not None:
            text = f"{owner[1] or 'I'} holds {text[owner.end() :]}"
        text = _IS_DEALER.sub(" deals", text)
        words, verbs = text.split(" "), ("deals", "holds", *self.VERBS)
        cuts = [(" ".join(words[:at]).rstrip(":"), at) for at in range(1, LONGEST_NAME + 1)]
        cuts = cuts[: len(words) - 1]
        acts = [(name, at) for name, at in cuts if verb_of(words[at]) in verbs]
        for name, at in reversed(acts):
            if (seat := self._seat(name)) is not None:
                return self._player_line(seat, verb_of(words[at]), " ".join(words[at + 1 :]))
        found = _KEYWORD.fullmatch(_ROUNDING.sub(r"\1", text))
        assert found
        word, rest = found[1].lower().rstrip("."), found[2]
        if word in HEAD_WORDS:
            self._head(word, rest)
        elif word == self._game.deal:
            self._heading(rest)
        elif word == "position":
            self._position(rest)
        elif word in self.WORDS:
            self.state(word, rest)
        elif (dealt := _WAS_DEALT.search(text)) and self._seat(text[: dealt.start()]) is not None:
            return self._statement(f"{text[: dealt.start()]} holds {text[dealt.end() :].strip()}")
        elif "players" in self._record and (teller := _I_AM.fullmatch(text)):
            self._me = self.seat(teller[1])
        elif acts or owner:
            raise self._stranger(acts[0][0] if acts else (owner and owner[1]) or "I")
        elif known := [at for name, at in cuts if self._seat(name) is not None]:
            raise unknown("move", words[known[-1]], verbs)
        else:
            refuse_variant(text)
            raise unknown("word", found[1], (*HEAD_WORDS, self._game.deal, "position", *self.WORDS))
        return None

    def _take(self, line: str) -> None:
        if len(line) > LONGEST_TEXT:
            raise InputError(f"the line is over the limit of {LONGEST_TEXT:,} characters")
        uncommented = _UNCOMMENTED.match(line)
        found = uncommented and _NUMBERED.fullmatch(cell_text(uncommented[0]))
        assert found
        written, text = found[1] or found[2], found[3]
        move = self._statement(text) if text else None
        if written and int(written) != move:
            counted = "no move" if move is None else f"move {move}"
            raise InputError(f"this is {counted}, not move {written}; the number may be left out")

    def read(self, text: str) -> Field:
        if text.count("\n") > MAX_LINES:
            raise InputError(f"the record is longer than the limit of {MAX_LINES:,} lines")
        for number, line in enumerate(text.split("\n"), 1):
            self._line = Line(number)
            with blaming(f"line {number}"):
                self._take(line)
        return Field({"format": RECORD_FORMAT} | self._record, self._lines)
