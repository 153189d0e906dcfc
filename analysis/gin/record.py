"""Gin's `replay`: the record of a match, and how it is shown."""

from collections.abc import Iterator
from typing import Any

from analysis.display import Block, Grid, Heading, Lines
from analysis.gin.description import GIN, card_names
from analysis.gin.scoring import ScoreSheet, arithmetic, arranged, meld_lists
from analysis.replaying import MatchRecord, record_match
from analysis.rules import Rules, RulesLike
from analysis.running.seating import Played
from analysis.sizes import Size
from analysis.strategies.lookup import StrategyLike
from simcore.cards import NAMES
from simcore.engine import NOBODY
from simcore.gin.rules import OUTCOMES, SEATS

_NO_KNOCK = {
    "dead": "Two cards are left in the stock: the hand is dead.",
    "stalled": "The cap on turns is reached: the hand is stalled.",
}
_DRAWS = {"pass": "passes", "stock": "draws", "pile": "takes"}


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


def _match(played: Played, rules: Rules) -> dict[str, Any]:
    return {
        "hands": [_hand(row, table) for row, table in zip(played.deals, played.log, strict=True)],
        "finished": bool(played.matches[0]["finished"]),
        "totals": played.matches[0]["total"].tolist(),
    }


def _move_row(move: dict[str, Any]) -> tuple[object, ...]:
    drawn = f"{_DRAWS[move['draw']]} {move.get('card', '')}"
    return move["seat"], drawn, move.get("discard") or "", "knocks" if move.get("knock") else ""


class GinRecord(MatchRecord):
    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"hand": number, **{key: move.get(key) for key in ("seat", "draw", "card", "discard")}}
            | {"knock": move.get("knock", False)}
            for number, hand in enumerate(self._record["hands"])
            for move in hand["moves"]
        ]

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
            yield f"Entered in {sheet.enter(winner, points)}."

    def _blocks(self) -> Iterator[Block]:
        yield from self._opening()
        sheet = ScoreSheet(self._rules)
        for number, hand in enumerate(self._record["hands"]):
            yield Heading(f"Hand {number}: seat {hand['dealer']} deals")
            dealt = [f"Seat {seat}: {' '.join(cards)}" for seat, cards in enumerate(hand["cards"])]
            yield Lines([*dealt, f"Upcard {hand['upcard']}, knock limit {hand['knock_limit']}"])
            yield Grid(("seat", "draw", "discard", ""), list(map(_move_row, hand["moves"])))
            yield _NO_KNOCK.get(hand["outcome"]) or Lines(list(self._showdown(hand, sheet)))
        yield Heading("The sheet")
        yield from sheet.blocks()
        yield self._result()

    def _result(self) -> str:
        first, second = self._record["totals"]
        totals = f"Seat 0 has {first} and seat 1 has {second}"
        if not self._record["finished"]:
            return f"{totals}, but the cap on hands leaves the match unfinished: a draw."
        if first == second:
            return f"{totals}: a draw."
        return f"{totals}: seat {int(second > first)} wins by {abs(first - second)}."


def replay(
    *strategies: StrategyLike, seed: Size | None = None, match: Size = 0, rules: RulesLike = None
) -> GinRecord:
    """One match of a run, move by move. The cards depend only on the seed and the match."""
    return GinRecord(*record_match(GIN, _match, strategies, rules, seed, match))
