"""Gin's `replay`: the record of a match, and how it is shown."""

from collections.abc import Iterator
from typing import Any

from analysis.gin.model.cards import arranged, card_names, meld_lists
from analysis.gin.model.score_sheet import ScoreSheet
from analysis.gin.model.showdown import arithmetic
from analysis.gin.reading.record_text import DRAW_VERBS
from analysis.output.blocks import Block, Grid, Heading, Lines
from analysis.running.seating import Played
from analysis.scoring.replay_result import Replay
from simcore.cards import NAMES
from simcore.engine import NOBODY
from simcore.gin.rules import OUTCOMES, SEATS

_NO_KNOCK = {
    "dead": "Two cards are left in the stock: the hand is dead.",
    "stalled": "The cap on turns is reached: the hand is stalled.",
}


def _moves(table: Any) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = [{"draw": "pass"} for _ in range(table["passes"])]
    moves += [
        {
            "draw": "pile" if table["from_pile"][turn] else "stock",
            "card": NAMES[table["drew"][turn]],
            "discard": NAMES.get(table["threw"][turn]),
            "knock": False,
        }
        for turn in range(table["turns"])
    ]
    if table["knocker"] != NOBODY:
        spread = meld_lists(int(table["sets"]), int(table["runs"]))
        moves[-1] |= {"knock": True, "spread": spread, "layoffs": card_names(table["layoffs"])}
    return [
        {"seat": seat % SEATS, **move} for seat, move in enumerate(moves, int(table["dealer"]) + 1)
    ]


def _hand(row: Any, table: Any) -> dict[str, Any]:
    return {
        "dealer": int(row["dealer"]),
        "cards": [card_names(cards) for cards in row["dealt"]],
        "upcard": NAMES[row["upcard"]],
        "knock_limit": int(row["knock_limit"]),
        "moves": _moves(table),
        "outcome": OUTCOMES[row["outcome"]],
        "final": [card_names(cards) for cards in row["final"]],
        "deadwood": row["deadwood"].tolist(),
        "points": [int(row["points"]) * int(seat == row["winner"]) for seat in range(SEATS)],
    }


def describe_match(played: Played) -> dict[str, Any]:
    """The body of a simulated match's record."""
    return {
        "hands": [_hand(*each) for each in zip(played.deals, played.log, strict=True)],
        "finished": bool(played.matches[0]["finished"]),
        "totals": played.matches[0]["total"].tolist(),
    }


def _move_row(number: int, move: dict[str, Any]) -> tuple[object, ...]:
    drawn = f"{DRAW_VERBS[move['draw']]} {move.get('card', '')}"
    knock = "knocks" if move.get("knock") else ""
    return number, move["seat"], drawn, move.get("discard") or "", knock


def _unseen_showdown(hand: dict[str, Any], sheet: ScoreSheet) -> Iterator[str]:
    yield from (f"Seat {seat} holds {' '.join(cards)}." for seat, cards in enumerate(hand["final"]))
    if "points" not in hand:
        yield "The record does not give the points."
    elif hand.get("outcome") == "tie":
        yield "A tie: nobody scores."
    else:
        points, knocker = max(hand["points"]), hand["moves"][-1]["seat"]
        winner = 1 - knocker if hand.get("outcome") == "undercut" else knocker
        yield f"Seat {winner} scores {points}, as the record says."
        yield f"Entered in {sheet.enter_aloud(winner, points)}."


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
        told = self._showdown if "deadwood" in hand else _unseen_showdown
        return Lines(list(told(hand, sheet)))

    def _showdown(self, hand: dict[str, Any], sheet: ScoreSheet) -> Iterator[str]:
        knock, outcome = hand["moves"][-1], hand["outcome"]
        knocker, defender = knock["seat"], 1 - knock["seat"]
        melded = {card for meld in knock["spread"] for card in meld}
        loose = [card for card in hand["final"][knocker] if card not in melded]
        mine, theirs = hand["deadwood"][knocker], hand["deadwood"][defender]
        laid = f", lays off {' '.join(knock['layoffs'])}" if knock["layoffs"] else ""
        yield f"Seat {knocker} spreads {arranged(knock['spread'], loose)}: deadwood {mine}."
        yield f"Seat {defender} holds {' '.join(hand['final'][defender])}{laid}: deadwood {theirs}."
        winner, points = defender if outcome == "undercut" else knocker, max(hand["points"])
        sum_up = arithmetic(self._rules, outcome, mine, theirs, knock["discard"] is None, points)
        if outcome == "tie":
            yield f"A tie: {sum_up}."
        else:
            yield f"Seat {winner} scores {sum_up}."
            yield f"Entered in {sheet.enter_aloud(winner, points)}."

    def _blocks(self) -> Iterator[Block]:
        yield from self._opening()
        sheet = ScoreSheet(self._rules)
        for won in self._record.get("before", ()):
            entered = sheet.enter_aloud(won["seat"], won["points"])
            yield f"Earlier, seat {won['seat']} scored {won['points']}: {entered}."
        for number, hand in enumerate(self._deals):
            yield Heading(f"Hand {number}: seat {hand['dealer']} deals")
            dealt = [f"Seat {seat}: {' '.join(cards)}" for seat, cards in enumerate(hand["cards"])]
            yield Lines([*dealt, f"Upcard {hand['upcard']}, knock limit {hand['knock_limit']}"])
            rows = [_move_row(*numbered) for numbered in enumerate(hand["moves"])]
            yield Grid(("move", "seat", "draw", "discard", ""), rows, "rl")
            yield self._ending(hand, sheet)
        yield Heading("The sheet")
        yield from sheet.blocks()
        yield self._result()

    def _result(self) -> str:
        first, second = self._record["totals"]
        totals = f"Seat 0 has {first} and seat 1 has {second}"
        scored = len(self._record.get("before", ())) + sum("points" in h for h in self._deals)
        if not self._record["finished"] and scored < int(self._rules["max_hands"]):
            return f"{totals} so far."
        if not self._record["finished"]:
            return f"{totals}, but the cap on hands leaves the match unfinished: a draw."
        if first == second:
            return f"{totals}: a draw."
        return f"{totals}: seat {int(second > first)} wins by {abs(first - second)}."
