"""The lines of a hand of Gin in a record's text form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analysis.errors import InputError, quoted
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.record_text import RecordText, listed, verb_of
from analysis.reading.sheets.cells import read_number
from analysis.reading.sizes import MAX_SIZE
from simcore.gin.rules import SEATS

DRAW_VERBS = {"pass": "passes", "stock": "draws", "pile": "takes"}
_DRAWS = {verb: draw for draw, verb in DRAW_VERBS.items()}
_CLAUSE = re.compile(r"\b(?:and )?(discards?|knocks?)\b", re.IGNORECASE)
_GIN = re.compile(r"\bgins?\b", re.IGNORECASE)
_UNKNOCKED = ("dead", "stalled")


def _saw_unknown(deal: Mapping[str, Any], seat: int) -> bool:
    own = [move for move in deal["moves"] if move["seat"] == seat]
    return UNKNOWN in (*deal["cards"][seat], *(m.get(k) for m in own for k in ("card", "discard")))


class GinRecordText(RecordText):
    VERBS = (*_DRAWS, "discards", "knocks", "shows", "scores")
    WORDS = ("upcard", "nobody", *_UNKNOCKED)
    DEALT = "cards"
    MOVES = ("moves",)
    SCORE = ("points",)

    def _clause(self, seat: int, verb: str, card: str) -> None:
        moves = self.deal.setdefault("moves", [])
        if verb in _DRAWS:
            self.note("moves", len(moves))
            moves.append({"seat": seat, "draw": _DRAWS[verb], "card": card or None})
            return
        key = verb.removesuffix("s")
        if not moves or moves[-1]["seat"] != seat or key in moves[-1]:
            raise InputError(f"a {key} follows that player's own draw, once")
        if bool(card) != (key == "discard"):
            raise InputError("write the card after 'discards', and nothing after 'knocks'")
        moves[-1][key] = card or True

    def act(self, seat: int, verb: str, rest: str) -> int | None:
        if verb == "shows":
            self.put_by_seat("final", seat, rest)
            return None
        if verb == "scores":
            points = read_number("the points", rest.rstrip("."), 0, MAX_SIZE)
            self.put("points", [points * (each == seat) for each in range(SEATS)])
            return None
        if self.deal.keys() & {"final", "points", "outcome"}:
            raise InputError("the hand has ended; the next begins with a line like: Ana deals")
        if _GIN.search(rest):
            raise InputError("a gin is written as 'knocks', since the cards show which it is")
        clauses = [verb, *_CLAUSE.split(rest)]
        for word, card in zip(clauses[::2], clauses[1::2], strict=True):
            self._clause(seat, verb_of(word), card.strip(" ,;:."))
        return len(self.deal["moves"]) - 1

    def state(self, word: str, rest: str) -> None:
        if word == "upcard":
            self.put("upcard", rest)
        elif word == "nobody" and verb_of(rest) == "scores":
            self.put("points", [0] * SEATS)
        elif word in _UNKNOCKED and not rest:
            self.put("outcome", word)
        else:
            raise InputError(f"write 'dead', 'stalled' or 'nobody scores', without {quoted(rest)}")

    @classmethod
    def tell(cls, deal: Mapping[str, Any], who: Sequence[str]) -> Iterator[str]:
        yield f"upcard {deal['upcard']}"
        for number, move in enumerate(deal["moves"]):
            drawn = f"{DRAW_VERBS[move['draw']]} {move.get('card', '')}".rstrip()
            thrown = f", discards {move['discard']}" if move.get("discard") else ""
            knock = ", knocks" if move.get("knock") else ""
            yield f"{number}. {who[move['seat']]} {drawn}{thrown}{knock}"
        for seat, cards in enumerate(deal.get("final", ())):
            if _saw_unknown(deal, seat) and set(cards) != {UNKNOWN}:
                yield f"{who[seat]} shows {listed(cards)}"
        if deal.get("outcome") in _UNKNOCKED:
            yield deal["outcome"]
        elif points := deal.get("points"):
            won = max(points)
            yield f"{who[points.index(won)]} scores {won}" if won else "nobody scores"
