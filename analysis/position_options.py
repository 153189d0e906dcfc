"""The options that describe a position, by game. The command line is built from these."""

from collections.abc import Mapping

_SUIT_ORDER = "The order of suits in a dotted hand, such as SHDC."

OPTIONS: Mapping[str, Mapping[str, str]] = {
    "gin": {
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
    "rinjonas": {
        "turned": "The turned card, whose suit is trumps. Always needed.",
        "played": "Every card played in this deal, in order, your own too.",
        "dealer": "Who dealt: me, left (who plays after you) or right.",
        "discards": "The two cards that you laid aside, if you dealt.",
        "totals": "The points of earlier deals, as me,left,right: 70,50,30.",
        "dashes": "The dashes of earlier deals, as me,left,right: 0,1,0.",
        "fines": "Your net cents from fines in earlier deals; negative if you paid.",
        "suit_order": _SUIT_ORDER,
    },
}
