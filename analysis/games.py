"""The list of games, each with the words of its commands. `--help` reads it, so it loads little."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from analysis.errors import unknown

if TYPE_CHECKING:
    from analysis.game import Game


class Usage(NamedTuple):
    """What differs between the games' commands."""

    about: str
    deal: str
    """The table's word for one deal of a match."""
    match_metrics: str
    move_metrics: str
    decision_kinds: str
    sheet_help: str
    hand_help: str
    hand_options: Mapping[str, tuple[str, str]]
    """Each with what it takes, and its help."""
    position_options: Mapping[str, str]


_SUIT_ORDER = "The order of suits in a dotted hand, such as SHDC."

_GIN = Usage(
    about="Gin Rummy with Hollywood scoring.",
    deal="hand",
    match_metrics="win_rate (the default) or points.",
    move_metrics="hand_points, points or win_rate.",
    decision_kinds="upcard, draw, discard or knock.",
    sheet_help=(
        "Score a real evening, with every bonus spelled out.\n\n"
        "A file has the columns winner and points. Or type each hand: Ana:37 Ana:21 Bo:16."
    ),
    hand_help="Melds, deadwood, best discard, and what a knock scores.",
    hand_options={
        "against": ("CARDS", "The defender's ten cards, to score a knock."),
        "taken": ("CARD", "Of eleven cards, one just taken from the pile."),
        "pile": ("CARDS", "The discards, which can decide the spread."),
        "upcard": ("CARD", "The first upcard, where the rules use it."),
    },
    position_options={
        "upcard": "The top card of the pile. Needed with ten cards.",
        "drawn": "Of eleven cards, the one just drawn from the stock.",
        "taken": "Of eleven cards, the one just taken from the pile.",
        "discards": "Cards seen in the pile, whoever threw them, in any order.",
        "my_discards": "Your discards, oldest first; ? for one forgotten.",
        "their_discards": "The opponent's discards, oldest first; ? for one forgotten.",
        "i_took": "Cards that you took from the pile in earlier turns.",
        "they_took": "Cards that the opponent took from the pile.",
        "first_upcard": "The card turned up at the deal. Needed under Oklahoma rules.",
        "turn": "Which of your own turns this is, from 1.",
        "stock": "How many cards are in the stock now.",
        "dealer": "Who dealt: me or them.",
        "sheet": 'The hands won so far, as "me:37 them:16", or a file that `sheet` reads.',
        "me": "Your name on the sheet.",
        "suit_order": _SUIT_ORDER,
    },
)

_RINJONAS = Usage(
    about="Rinjonas, a trick game for three, settled in cents.",
    deal="deal",
    match_metrics="cents (the default) or win_rate.",
    move_metrics="cents or win_rate.",
    decision_kinds="discards, opening_lead, lead or follow.",
    sheet_help=(
        "Settle a real evening: who pays whom.\n\n"
        "A file has the columns deal, player, points and optionally dashes and fines (cents "
        "received, negative if paid). Or type NAME:POINTS[:DASHES[:FINES]], three to a deal: "
        "Ana:70:0:5 Bo:50:1:-5 Cy:30."
    ),
    hand_help="A hand's trumps and points, and the dealer's legal discards.",
    hand_options={
        "turned": ("CARD", "The turned card, whose suit is trumps."),
        "trumps": ("SUIT", "The trump suit, in place of --turned."),
        "led": ("CARD", "A card led, to see which may be played to it."),
    },
    position_options={
        "turned": "The turned card, whose suit is trumps. Always needed.",
        "played": "Every card played in this deal, in order, your own too.",
        "dealer": "Who dealt: me, left (who plays after you) or right.",
        "discards": "The two cards that you laid aside, if you dealt.",
        "totals": "The points of earlier deals, as me,left,right: 70,50,30.",
        "dashes": "The dashes of earlier deals, as me,left,right: 0,1,0.",
        "fines": "Your net cents from fines in earlier deals; negative if you paid.",
        "suit_order": _SUIT_ORDER,
    },
)

GAMES: Mapping[str, Usage] = {"gin": _GIN, "rinjonas": _RINJONAS}


def game_named(name: str) -> "Game":
    if name not in list(GAMES):  # a damaged file may give what cannot be a key
        raise unknown("game", name, GAMES)
    return getattr(import_module(f"analysis.{name}.description"), name.upper())
