"""Rinjonas, as the shared code sees it."""

from collections.abc import Sequence
from typing import Any

from analysis.model.game import Game, Offer
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import SEARCHING
from analysis.rinjonas.model.cards import SUIT_WORDS, card_names, naming
from simcore.cards import members
from simcore.parameters import fields_of
from simcore.rinjonas.match import ENGINE
from simcore.rinjonas.rules import PRESETS, Rules
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.strategies import STRATEGIES
from simcore.rinjonas.strategies.imitation.leanings import IMITATION
from simcore.rinjonas.strategies.learned.slips import SLIPPING


def _describe_table(table: Any) -> str:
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


def _search(game: Game) -> Strategy:
    from analysis.advice.search import search

    return search(game)


def _more_sides() -> Sequence[Offer]:
    from analysis.rinjonas.sides import SIDES

    return SIDES


RINJONAS = Game(
    name="rinjonas",
    title="Rinjonas",
    deal="deal",
    engine=ENGINE,
    rule_fields=fields_of(Rules),
    presets=PRESETS,
    strategies=STRATEGIES,
    slipping=SLIPPING,
    imitators={"imitation": IMITATION},
    stake="cents",
    stake_units=HALVES,
    finest_stake=0.002,
    endings=lambda rows: {"bower_fine": rows["bowers_caught"], "trickless": rows["trickless"]},
    describe_table=_describe_table,
    illegal_move=_illegal_move,
    sides=(SEARCHING.given(_search),),
    more_sides=_more_sides,
)
