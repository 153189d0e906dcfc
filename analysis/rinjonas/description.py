"""Rinjonas, as the shared code sees it."""

from collections.abc import Mapping
from typing import Any

from analysis.game import Game, deferred
from simcore.cards import members
from simcore.parameters import fields_of
from simcore.rinjonas import pack
from simcore.rinjonas.match import ENGINE
from simcore.rinjonas.rules import PRESETS, Rules
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.strategies import STRATEGIES

SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def naming(table: Any) -> dict[int, str]:
    """The names of the cards, as they are numbered in this deal."""
    return pack.names(int(table["trumps"]), bool(table["rules"]["ten_low"]))


def card_names(cards: int, names: Mapping[int, str]) -> list[str]:
    """Trumps first, and each suit from the top down."""
    return [names.get(card, "?") for card in reversed(members(cards))]


def _position(table: Any) -> str:
    names = naming(table)
    held = " ".join(card_names(table["hands"][table["seat"]], names))
    moment = f"trick {table['trick'] + 1}" if table["aside"] else "before the first trick"
    led = f", {names[table['led']]} led" if table["position"] else ""
    return f"{moment}, {SUIT_WORDS[names[table['turned']][1]]} trumps{led}, holding {held}"


def _illegal_move(table: Any) -> str:
    names, move = naming(table), int(table["move"])
    if not table["aside"]:
        cards = " ".join(card_names(move, names)) or "nothing"
        return f"laid aside {cards}, which is no legal pair; return bit(one) | bit(other)"
    if move not in names:
        return f"played {move}, which is no card"
    held = move in members(table["hands"][table["seat"]])
    return f"played {names[move]}, which {'is a revoke' if held else 'it does not hold'}"


RINJONAS = Game(
    name="rinjonas",
    title="Rinjonas",
    engine=ENGINE,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    stake="cents",
    stake_units=HALVES,
    deciding_metric="cents",
    yes_or_no=frozenset(),
    oddities=lambda matches: {},
    position=_position,
    illegal_move=_illegal_move,
    positions=deferred("analysis.rinjonas.advice.position", "RinjonasPosition"),
    position_reader=deferred("analysis.rinjonas.positions.asking", "read_position"),
    record_reader=deferred("analysis.rinjonas.records.record", "read_record"),
    row_kinds=deferred("analysis.rinjonas.rows", "KINDS"),
    course=deferred("analysis.rinjonas.peeking", "RinjonasCourse"),
)
