"""Gin's `replay`: the record of a match, and how it is shown."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from analysis.blocks import Block, Grid, Heading, Lines, Verbatim, counted
from analysis.gin.model.cards import arranged, card_names, meld_lists
from analysis.gin.model.score_sheet import ScoreSheet
from analysis.gin.model.showdown import arithmetic
from analysis.gin.reading.record_text import draw_words, is_in_full, settling_lines
from analysis.gin.reading.recorded_showdown import by_seat
from analysis.output.first_person import says
from analysis.running.seating import Played
from analysis.scoring.replay_result import Replay, Replaying
from simcore.cards import NAMES
from simcore.engine import NOBODY
from simcore.gin.rules import OUTCOMES, SEATS
from simcore.gin.table import UPCARD_PLACE, dealt_to

_SETTLED = ("column", "player", "points", "entries", "+ entries", "+ closing", "+ shutout", "=")
_NO_KNOCK = {
    "dead": "Two cards are left in the stock: the hand is dead.",
    "stalled": "The cap on turns is reached: the hand is stalled.",
}


def moves_made(table: Any, has_drawn: bool = False) -> list[dict[str, Any]]:
    """The passes and the finished turns, and then the draw of a seat that `has_drawn`."""
    moves: list[dict[str, Any]] = [{"draw": "pass"} for _ in range(table["passes"])]
    moves += [
        {
            "draw": "pile" if table["from_pile"][turn] else "stock",
            "card": NAMES.get(table["drew"][turn]),
            "discard": NAMES.get(table["threw"][turn]),
            "knock": False,
        }
        for turn in range(table["turns"] + has_drawn)
    ]
    if has_drawn:
        del moves[-1]["discard"], moves[-1]["knock"]
    if table["knocker"] != NOBODY:
        spread = meld_lists(int(table["sets"]), int(table["runs"]))
        moves[-1] |= {"knock": True, "spread": spread, "layoffs": card_names(table["layoffs"])}
    return [
        {"seat": seat % SEATS, **move} for seat, move in enumerate(moves, int(table["dealer"]) + 1)
    ]


def dealt_facts(table: Any) -> dict[str, Any]:
    return {
        "dealer": int(table["dealer"]),
        "cards": [card_names(dealt_to(table, seat)) for seat in range(SEATS)],
        "upcard": NAMES[table["deck"][UPCARD_PLACE]],
    }


def _hand(table: Any) -> dict[str, Any]:
    return {
        **dealt_facts(table),
        "knock_limit": int(table["knock_limit"]),
        "moves": moves_made(table),
        "outcome": OUTCOMES[table["outcome"]],
        "final": list(map(card_names, table["hands"])),
        "deadwood": table["deadwood"].tolist(),
        "points": by_seat(table["winner"], table["points"]),
    }


def _describe_match(played: Played) -> dict[str, Any]:
    """The body of a simulated match's record."""
    return {
        "hands": list(map(_hand, played.log)),
        "finished": bool(played.matches[0]["finished"]),
        "totals": played.matches[0]["total"].tolist(),
    }


def _laid_out(cards: list[str], melds: list[list[str]], layoffs: Sequence[str] = ()) -> str:
    placed = {*chain(*melds), *layoffs}
    return arranged(melds, [card for card in cards if card not in placed])


class GinReplay(Replay):
    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"hand": place, "move": number}
            | {key: move.get(key) for key in ("seat", "draw", "card", "discard")}
            | {"knock": move.get("knock", False)}
            for place, hand in enumerate(self._deals)
            for number, move in enumerate(hand["moves"])
        ]

    def _ending(self, hand: dict[str, Any], sheet: ScoreSheet) -> Block:
        if "final" not in hand:
            return "The record breaks off here."
        if hand.get("outcome") in _NO_KNOCK:
            return _NO_KNOCK[hand["outcome"]]
        return Lines([*self._showdown(hand), *self._score(hand, sheet)])

    def _showdown(self, hand: dict[str, Any]) -> Iterator[str]:
        knock = hand["moves"][-1]
        if "inferred" in knock:
            yield "The record does not say all that was laid down; this is the likeliest way."
        for seat in (knock["seat"], 1 - knock["seat"]):
            cards, count = hand["final"][seat], hand.get("deadwood", [None] * SEATS)[seat]
            laid = knock.get("layoffs", ()) if seat != knock["seat"] else ()
            key, verb = ("spread", "spreads") if seat == knock["seat"] else ("melds", "melds")
            told = f" holds {' '.join(cards)}"
            if knock.get(key):
                told = f" {verb} {_laid_out(cards, knock[key], laid)}"
            elif key in knock:
                told += f", {verb} nothing"
            told += f", lays off {' '.join(laid)}" if laid else ""
            yield self._about(seat, told + ("." if count is None else f": deadwood {count}."))

    def _score(self, hand: dict[str, Any], sheet: ScoreSheet) -> Iterator[str]:
        if "points" not in hand:
            yield f"The result is unknown; {settling_lines(hand, self._record['players'])}."
            return
        knock, outcome, points = hand["moves"][-1], hand.get("outcome"), max(hand["points"])
        knocker, sum_up = knock["seat"], f"{points}, as the record says"
        if is_in_full(hand):
            mine, theirs = hand["deadwood"][knocker], hand["deadwood"][1 - knocker]
            eleven_cards = knock["discard"] is None
            sum_up = arithmetic(self._rules, hand["outcome"], mine, theirs, eleven_cards, points)
        if outcome == "tie":
            yield f"A tie: {sum_up if is_in_full(hand) else 'nobody scores'}."
        else:
            winner = 1 - knocker if outcome == "undercut" else knocker
            yield self._about(winner, f" scores {sum_up}.")
            yield f"Entered in {sheet.enter_aloud(winner, points)}."

    def _position(self, told: dict[str, Any]) -> Iterator[str]:
        seat, lead = told["seat"], f"The record begins after {counted(told['turns'], 'turn')}: "
        yield self._about(seat, f" moves, with {told['stock']} cards in the stock.", lead)
        if "pile" in told:
            yield f"In the pile: {' '.join(told['pile'])}"
        for holder, key in ((seat, "my_known"), (1 - seat, "their_known")):
            if key in told:
                yield self._about(holder, f" holds {' '.join(told[key])} from the pile.")

    def _move_row(self, number: int, move: dict[str, Any]) -> tuple[object, ...]:
        knock = "knocks" if move.get("knock") else ""
        return number, self._names[move["seat"]], draw_words(move), move.get("discard") or "", knock

    def _blocks(self) -> Iterator[Block]:
        yield from self._opening()
        sheet = ScoreSheet(self._rules, self._record.get("sheet"))
        if "sheet" in self._record:
            columns = (" / ".join(map(str, own)) for own in self._record["sheet"]["totals"])
            lines = [self._about(at, f" had {own}.", "Earlier, ") for at, own in enumerate(columns)]
            yield Lines(lines)
        for won in self._record.get("before", ()):
            entered = sheet.enter_aloud(won["seat"], won["points"])
            yield self._about(won["seat"], f" scored {won['points']}: {entered}.", "Earlier, ")
        for number, hand in enumerate(self._deals):
            yield Heading(self._about(hand["dealer"], " deals", f"Hand {number}: "))
            dealt = self._holdings(hand["cards"])
            yield Lines([*dealt, f"Upcard {hand['upcard']}, knock limit {hand['knock_limit']}"])
            if "position" in hand:
                yield Lines(list(self._position(hand["position"])))
            rows = [self._move_row(*numbered) for numbered in enumerate(hand["moves"])]
            yield Grid(("move", "player", "draw", "discard", ""), rows, "rl")
            yield self._ending(hand, sheet)
        yield Heading("The sheet")
        settled = [row | {"seat": self._names[row["seat"]]} for row in sheet.settlement()]
        grid = Grid(_SETTLED, [list(row.values()) for row in settled], "rlr")
        yield sheet.on_paper(self._names, [grid])
        yield Verbatim(self._result())

    def _result(self) -> str:
        (first, second), names = self._record["totals"], self._names
        totals = self._about(0, f" has {first}") + " and " + says(names[1], f" has {second}")
        scored = len(self._record.get("before", ())) + sum("points" in h for h in self._deals)
        scored += sum(self._record.get("sheet", {}).get("wins", ()))
        if not self._record["finished"] and scored < int(self._rules["max_hands"]):
            is_unknown = self._deals[-1].keys() & {"final", "points"} == {"final"}
            return f"{totals} so far{', without the last hand' * is_unknown}."
        if not self._record["finished"]:
            return f"{totals}, but the cap on hands leaves the match unfinished: a draw."
        if first == second:
            return f"{totals}: a draw."
        return f"{totals}: {says(names[second > first], ' wins')} by {abs(first - second)}."


REPLAYING = Replaying(_describe_match, GinReplay)
