"""The situations and the remedies from which `leaks` makes better habits for Gin."""

from itertools import product

from analysis.advice.better_habits import Decision, Remedy, Repertoire
from analysis.advice.situations import Condition, Phrase
from analysis.running.kernel_call import SeatedKernel
from simcore.gin.advice.tried_moves import try_moves

_OF_THE_HAND: dict[str, Phrase] = {
    "turn": "your turn number is {}",
    "deadwood": "your deadwood is {}",
    "stock": "the stock has {} card{s}",
    "they_took": "they hold {} card{s} from the pile",
    "off_the_board": ("a shutout threatens you", "no shutout threatens you"),
}
_OF_THE_TEN: dict[str, Phrase] = {
    "unmelded": "you have {} loose card{s}",
    "gin_cards": "{} unseen card{s} would give you gin",
    "live_draws": "{} unseen card{s} would make you a new meld",
    "live_extensions": "{} unseen card{s} would lengthen your melds",
}
_OF_THE_UPCARD: dict[str, Phrase] = {
    "melds": ("the upcard melds", "the upcard does not meld"),
    "card_value": "the upcard counts {}",
    "reduces_by": "the upcard cuts {} point{s} of deadwood",
    "card_draws": "the upcard adds {} draw{s} to a meld",
}
_OF_THE_DISCARD: dict[str, Phrase] = {
    "card_value": "your usual discard counts {}",
    "shape": "your usual discard's shape is {}",
}


def _counting(draw: int, loose: int, danger: int) -> Remedy:
    terms = [f"less {draw} for each unseen card that would meld"] * bool(draw)
    terms += [f"plus {loose} for each loose card"] * bool(loose)
    terms += [f"plus {danger} for each pair that they could meld the discard with"] * bool(danger)
    return Remedy(
        ", ".join(["discard to leave the lowest count: your deadwood", *terms]),
        f"gin.counted_discard(view, live_draw={draw}, loose_card={loose}, danger={danger})",
    )


def _yes_or_no(term: str, yes: str, no: str, refusal: str = "False") -> list[Remedy]:
    return [
        Remedy(yes, "True", instead_of=Condition(term, word=True, holds=False)),
        Remedy(no, refusal, instead_of=Condition(term, word=True)),
    ]


_OF_THE_PILE = "card = view.upcard"
REPERTOIRE = Repertoire(
    (
        Decision(
            "take",
            ("draw", "upcard"),
            "drawing",
            _OF_THE_PILE,
            _OF_THE_UPCARD | _OF_THE_HAND | _OF_THE_TEN,
            _yes_or_no("take", "take the upcard", "leave the upcard"),
        ),
        Decision(
            "discard",
            ("discard",),
            "discarding",
            "card = usual",
            _OF_THE_HAND | _OF_THE_TEN | _OF_THE_DISCARD,
            [_counting(*each) for each in product((0, 1, 2, 4), (0, 4, 10), (0, 1, 2))],
        ),
        Decision(
            "knock",
            ("knock",),
            "knocking",
            _OF_THE_PILE,
            _OF_THE_HAND | _OF_THE_TEN,
            _yes_or_no("knock", "knock", "knock only with gin", "view.deadwood == 0"),
        ),
    ),
    SeatedKernel(try_moves),
    matches=25,
)
