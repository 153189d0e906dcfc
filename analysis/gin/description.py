"""Gin Rummy, as the shared code sees it."""

from collections.abc import Iterable
from typing import Any

from analysis.game import Game, deferred
from analysis.notation import read_cards
from simcore.cards import NAMES, NUMBERS, as_set, members
from simcore.gin.match import ENGINE
from simcore.gin.rules import DEAD, PRESETS, STALLED, TIE, Rules
from simcore.gin.strategies import STRATEGIES
from simcore.parameters import fields_of
from simcore.records import Array


def card_names(cards: int) -> list[str]:
    """The names of a set's cards. Not for compiled code."""
    return [NAMES[card] for card in members(cards)]


def card_set(cards: str | Iterable[str]) -> int:
    """The set of the cards named. Not for compiled code: keep its result in a constant."""
    return as_set(NUMBERS[name] for name in read_cards(cards))


def _oddities(matches: Array) -> dict[str, Array]:
    outcomes = matches["outcomes"]
    return {
        "dead_hands": outcomes[:, DEAD],
        "tied_hands": outcomes[:, TIE],
        "stalled_hands": outcomes[:, STALLED],
        "unfinished_matches": ~matches["finished"],
    }


def _position(table: Any) -> str:
    held = " ".join(card_names(table["hands"][table["seat"]]))
    return f"turn {table['turns'] + 1}, holding {held}"


def _illegal_move(table: Any) -> str:
    card = int(table["move"])
    if card not in NAMES:
        return f"discarded {card}, which is no card"
    held = card in members(table["hands"][table["seat"]])
    return f"discarded {NAMES[card]}, which it {'had just taken' if held else 'does not hold'}"


GIN = Game(
    name="gin",
    title="Gin Rummy",
    engine=ENGINE,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    stake="points",
    stake_units=1,
    deciding_metric="win_rate",
    yes_or_no=frozenset({"take", "knock"}),
    oddities=_oddities,
    position=_position,
    illegal_move=_illegal_move,
    positions=deferred("analysis.gin.advice.position", "GinPosition"),
    position_reader=deferred("analysis.gin.positions.asking", "read_position"),
    record_reader=deferred("analysis.gin.records.record", "read_record"),
    row_kinds=deferred("analysis.gin.rows", "KINDS"),
    course=deferred("analysis.gin.peeking", "GinCourse"),
)
