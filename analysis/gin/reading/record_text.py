"""The lines of a hand of Gin in a record's text form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analysis.errors import InputError, quoted
from analysis.gin.model.cards import arranged
from analysis.model.variants import not_played
from analysis.reading.read_position import UNKNOWN, read_with_gaps
from analysis.reading.records.record_text import OTHER_FORMS, RecordText, listed, verb_of
from analysis.reading.sheets.cells import read_number
from analysis.reading.sizes import MAX_SIZE
from simcore.gin.rules import SEATS

DRAW_VERBS = {"pass": "passes", "stock": "draws", "pile": "takes"}
_DRAWS = {verb: draw for draw, verb in DRAW_VERBS.items()}
_OF_A_MOVE = (*_DRAWS, "discards", "knocks", "goes")
_VERBS = (*_OF_A_MOVE, "shows", "spreads", "lays", "counts", "scores")
_FORMS = [
    form
    for verb in _VERBS[len(_DRAWS) :]
    for form in (verb, verb.removesuffix("s"), *OTHER_FORMS[verb].split())
]
_GIN = r"(?<!go )(?<!goes )(?<!went )(?<!for )(?<!with )gins?"
_CLAUSE = re.compile(rf"(?i)\b(?:and )?(?:then )?(?:I )?({'|'.join(_FORMS)}|{_GIN})\b")
_PILE = re.compile(r"(?i)\b(?:from (?:the )?(?:discard pile|discards|pile)|(?:the )?upcard)\b")
_STOCK = re.compile(r"(?i)\bfrom (?:the )?(?:stock|deck)\b")
_FILLER = re.compile(r"(?i)^(?:up|away|down|with|for)\b|\b(?:off|it|(?:in )?deadwood|points?)\b")
_UNSEEN = re.compile(r"(?i)\b(?:(?:with )?a card|something|face[ -]?down)\b")
_ON_A_MELD = re.compile(r"(?i) on(?:to)? [^,;]*")
_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_NOTHING = ("nothing", "none", "no cards")
_UNKNOCKED = ("dead", "stalled")
_SHEET_LINE = re.compile(r"(?i)(?:(totals|entries|wins) )?(.*)")
_COUNTS = re.compile(r"([^:]+): ?(\d{1,9}(?:/\d{1,9})*)[,;]?(?: |$)")


def draw_words(move: Mapping[str, Any]) -> str:
    return f"{DRAW_VERBS.get(move.get('draw', ''), '')} {move.get('card', '')}".strip()


def _saw_unknown(deal: Mapping[str, Any], seat: int) -> bool:
    own = [move for move in deal["moves"] if move["seat"] == seat]
    return UNKNOWN in (*deal["cards"][seat], *(m.get(k) for m in own for k in ("card", "discard")))


def _bare(words: str) -> str:
    """What is left of a clause without the words that only round it off."""
    return _FILLER.sub("", words.strip()).strip(" ,;:.")


def _melds_and_loose(words: str) -> tuple[list[str], str]:
    if melds := _BRACKETS.findall(words):
        return melds, _BRACKETS.sub(" ", words)
    if words.lower() in _NOTHING:
        return [], ""
    groups = re.split(r"[,;|/]", words)
    return (groups if all(len(group.split()) > 2 for group in groups) else [words]), ""


def _laid_down(deal: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
    """What was said of the showdown, unless the engine would have played the same."""
    knock = deal["moves"][-1]
    said = {"deadwood": deal.get("deadwood")} | knock
    said = {key: value for key, value in said.items() if key not in knock.get("inferred", ())}
    if is_in_full(deal):
        if "melds" not in knock:
            return
        if "inferred" not in knock:
            del said["deadwood"]
    knocker, defender = who[knock["seat"]], who[1 - knock["seat"]]
    if "spread" in said:
        yield f"{knocker} spreads {arranged(said['spread']) or 'nothing'}"
    if "melds" in said:
        yield f"{defender} melds {arranged(said['melds']) or 'nothing'}"
    if "layoffs" in said:
        yield f"{defender} lays off {' '.join(said['layoffs']) or 'nothing'}"
    for name, count in zip(who, said.get("deadwood") or (), strict=False):
        if count is not None:
            yield f"{name} counts {count}"


def is_in_full(deal: Mapping[str, Any]) -> bool:
    """Whether both hands are known at the end."""
    return not any(UNKNOWN in cards for cards in deal["final"])


def settling_lines(deal: Mapping[str, Any], who: Sequence[str]) -> str:
    """What to add to a hand that was knocked, and has no result."""
    unseen = [name for name, cards in zip(who, deal["final"], strict=True) if UNKNOWN in cards]
    lines = [f"{name} shows CARDS" for name in unseen]
    lines = lines or [f"{who[deal['moves'][-1]['seat']]} spreads [MELD] [MELD]"]
    return f"to settle it, add the line 'WINNER scores POINTS', or {' and '.join(map(repr, lines))}"


class GinRecordText(RecordText):
    VERBS = _VERBS
    WORDS = ("sheet", "upcard", "nobody", *_UNKNOCKED)
    DEALT = "cards"
    MOVES = ("moves",)
    SCORE = ("points",)

    def _draw(self, seat: int, verb: str, words: str) -> None:
        moves, draw = self.deal.setdefault("moves", []), _DRAWS[verb]
        if draw != "pass":
            draw = "pile" if _PILE.search(words) else "stock" if _STOCK.search(words) else draw
        card = _bare(_UNSEEN.sub("", _STOCK.sub("", _PILE.sub("", words))))
        self.note("moves", len(moves))
        moves.append({"seat": seat, "draw": draw, "card": card or None})

    def _end_turn(self, seat: int, key: str, value: object) -> None:
        if "position" in self.deal and "moves" not in self.deal:  # which may be after the draw
            self.deal["moves"] = [{"seat": seat}]
            self.note("moves", 0)
        moves = self.deal.get("moves")
        if not moves or moves[-1]["seat"] != seat or key in moves[-1]:
            raise InputError(f"a {key} follows that player's own draw, once")
        moves[-1][key] = value

    def _count(self, seat: int, count: str) -> None:
        counts = self.deal.setdefault("deadwood", [None] * SEATS)
        number = read_number("the deadwood", count, 0, MAX_SIZE)
        if counts[seat] != number:
            self.note("deadwood", seat)
            counts[seat] = number

    def _move(self, seat: int, verb: str, words: str) -> None:
        if self.deal.keys() & {"final", "points", "outcome"}:
            raise InputError("the hand has ended; the next begins with a line like: Ana deals")
        rest = _bare(_UNSEEN.sub("", words))
        if verb in _DRAWS:
            self._draw(seat, verb, words)
        elif verb == "discards":
            if words.strip(" ,;.").lower() == "it":
                rest = self.deal.get("moves", [{}])[-1].get("card")
            elif not _bare(words):
                raise InputError("write the card after 'discards', or ? if it is not known")
            self._end_turn(seat, "discard", rest or UNKNOWN)
        elif verb == "knocks":
            rest = "0" if rest.lower() == "gin" else rest
            if rest and not rest.isdecimal():
                raise InputError("write the card after 'discards', and only a count after 'knocks'")
            self._end_turn(seat, "knock", True)
            if _UNSEEN.search(words):
                self.deal["moves"][-1].setdefault("discard", UNKNOWN)
            if rest:
                self._count(seat, rest)
        elif (verb, rest.lower()) in (("goes", "gin"), ("gins", "")):
            knock = self.deal.get("moves", [{}])[-1]
            if (knock.get("seat"), knock.get("knock")) != (seat, True):
                self._end_turn(seat, "knock", True)
            self._count(seat, "0")
        else:
            raise InputError("write 'goes gin' or 'knocks', with the card after 'discards'")

    def _show(self, seat: int, groups: list[str]) -> None:
        """A hand may be given again with its melds."""
        shown = self.deal.get("final", [UNKNOWN] * SEATS)[seat]
        if shown == UNKNOWN or not {*read_with_gaps(groups)} <= {*read_with_gaps(shown)}:
            self.put_by_seat("final", seat, ", ".join(groups))

    def _lay_down(self, seat: int, verb: str, words: str) -> None:
        moves = self.deal.get("moves", [{}])
        if not (knock := moves[-1]).get("knock"):
            raise InputError(f"there is no knock yet, and {not_played('melding sooner')}")
        cards, is_knocker = _bare(_ON_A_MELD.sub("", words)), seat == knock["seat"]
        if not cards:
            raise InputError("write the cards laid down, or 'nothing'")
        if verb == "lays" and not words.lower().strip().startswith("down"):
            if is_knocker:
                raise InputError(not_played("laying off by the knocker"))
            key, groups = "layoffs", [] if cards.lower() in _NOTHING else [cards]
        else:
            key, (groups, loose) = "spread" if is_knocker else "melds", _melds_and_loose(cards)
            if read_with_gaps(loose):
                self._show(seat, [*knock.get(key, ()), *groups, loose])
        if key not in knock:
            self.note("moves", len(moves) - 1, key)
        knock.setdefault(key, []).extend(groups)

    def act(self, seat: int, verb: str, rest: str) -> int | None:
        clauses = [verb, *_CLAUSE.split(_PILE.sub("upcard", rest))]
        for doing, words in zip(map(verb_of, clauses[::2]), clauses[1::2], strict=True):
            if doing == "shows":
                self._show(seat, [words.strip(" ,;:")])
            elif doing == "scores":
                points = read_number("the points", _bare(words), 0, MAX_SIZE)
                self.put("points", [points * (each == seat) for each in range(SEATS)])
            elif doing == "counts":
                self._count(seat, _bare(words))
            elif doing in ("spreads", "lays"):
                self._lay_down(seat, doing, words)
            else:
                self._move(seat, doing, words)
        return len(self.deal["moves"]) - 1 if verb in _OF_A_MOVE else None

    def _sheet(self, text: str) -> None:
        found = _SHEET_LINE.fullmatch(text)
        assert found
        key = (found[1] or "totals").lower()
        # Entries of 0 would make a head start, so those that are left out stay unknown.
        by_seat = [[0] * (key != "entries") for _ in range(SEATS)]
        if not found[2] or _COUNTS.sub("", found[2]):
            raise InputError("write the columns of each player, as in: sheet Ana:70/33/12 Bo:16")
        for name, counts in _COUNTS.findall(found[2]):
            by_seat[self.seat(name.strip())] = [*map(int, counts.split("/"))]
        self.note_in_head("sheet", key)
        sheet = self._record.setdefault("sheet", {})
        sheet[key] = list(map(sum, by_seat)) if key == "wins" else by_seat

    def state(self, word: str, rest: str) -> None:
        if word == "sheet":
            self._sheet(rest)
        elif word == "upcard":
            self.put("upcard", rest)
        elif word == "nobody" and verb_of(rest) == "scores":
            self.put("points", [0] * SEATS)
        elif word in _UNKNOCKED and not rest:
            self.put("outcome", word)
        else:
            raise InputError(f"write 'dead', 'stalled' or 'nobody scores', without {quoted(rest)}")

    @classmethod
    def tell_score(cls, record: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        for key, by_seat in record.get("sheet", {}).items():
            counts = (own if key == "wins" else "/".join(map(str, own)) for own in by_seat)
            yield f"sheet {key} {' '.join(map('{}:{}'.format, who, counts))}"
        yield from super().tell_score(record, who)

    @classmethod
    def tell(cls, deal: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        yield f"upcard {deal['upcard']}"
        for number, move in enumerate(deal["moves"]):
            thrown = f"discards {move['discard']}" if move.get("discard") else ""
            doing = filter(None, (draw_words(move), thrown, "knocks" * move.get("knock", False)))
            yield f"{number}. {who[move['seat']]} {', '.join(doing)}"
        for seat, cards in enumerate(deal.get("final", ())):
            if _saw_unknown(deal, seat) and set(cards) != {UNKNOWN}:
                yield f"{who[seat]} shows {listed(cards)}"
        if any(move.get("knock") for move in deal["moves"][-1:]):
            yield from _laid_down(deal, who)
        if deal.get("outcome") in _UNKNOCKED:
            yield deal["outcome"]
        elif points := deal.get("points"):
            won = max(points)
            yield f"{who[points.index(won)]} scores {won}" if won else "nobody scores"
