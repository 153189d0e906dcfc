"""The situations and the remedies from which `leaks` makes better habits for Rinjonas."""

from analysis.advice.better_habits import Decision, Remedy, Repertoire
from analysis.advice.situations import Phrase
from analysis.running.kernel_call import SeatedKernel
from simcore.rinjonas.advice.tried_moves import try_moves

_OF_THE_HAND: dict[str, Phrase] = {
    "trumps_held": "you hold {} trump{s}",
    "right_bower_held": ("you hold the right bower", "you lack the right bower"),
    "left_bower_held": ("you hold the left bower", "you lack the left bower"),
    "aces_held": "you hold {} plain ace{s}",
    "bare_tens_held": "you hold {} plain ten{s} without the ace",
}
_OF_THE_PLAY: dict[str, Phrase] = {
    "trick": "the deal has had {} trick{s}",
    "tricks_taken": "you have won {} trick{s}",
    "trumps_unseen": "you count {} trump{s} still out",
    "trumps_held - trumps_unseen": "your trumps less those still out come to {}",
    "right_bower_unseen": ("the right bower is still out", "the right bower is yours or gone"),
    "left_bower_unseen": ("the left bower is still out", "the left bower is yours or gone"),
    "role": "you are {}",
    "trump": ("you would play a trump", "you would play a plain card"),
    "bower": ("you would play a bower", "you would play no bower"),
    "card_points": "your usual card is worth {} point{s}",
    "suit_length": "you hold {} card{s} of your usual card's suit",
    "suit_unseen": "your usual card's suit has {} card{s} still out",
    "higher_unseen": "{} unseen card{s} of its suit would beat your usual card",
}
_OF_THE_TRICK: dict[str, Phrase] = {
    "last_to_play": ("you play last", "you play second"),
    "follows_suit": ("you can follow suit", "you cannot follow suit"),
    "trick_points": "the trick holds {} point{s}",
    "wins_so_far": ("your usual card beats the table", "your usual card does not beat the table"),
}

_TRUMPS, _PLAIN = "view.legal & rinjonas.TRUMPS", "view.legal & ~rinjonas.TRUMPS"
_TOPS, _WINNERS = "rinjonas.top_cards(view)", "rinjonas.beating(view.legal, view.best)"
_LOW = "~(rinjonas.BOWERS | rinjonas.ACES | rinjonas.TENS)"
_PICTURES = "(rinjonas.KINGS | rinjonas.QUEENS | rinjonas.JACKS)"
_NO_BOWER = "~rinjonas.BOWERS"
_PICKS = {"lowest": "first", "highest": "last", "cheapest": "cheapest", "richest": "richest"}

# No two of these mostly pick the same card, or one leak would be found as two.
_ANY_TIME = {
    "lowest trump other than a bower": f"{_TRUMPS} & {_NO_BOWER}",
    "highest trump other than a bower": f"{_TRUMPS} & {_NO_BOWER}",
    "highest trump below the ten": f"{_TRUMPS} & {_LOW}",
    "highest trump that can still be beaten": f"{_TRUMPS} & ~{_TOPS}",
    "lowest trump that cannot be beaten": f"{_TRUMPS} & {_TOPS}",
    "cheapest plain card": _PLAIN,
    "richest plain card": _PLAIN,
    "cheapest plain king, queen or jack": f"{_PLAIN} & {_PICTURES}",
    "richest plain king, queen or jack": f"{_PLAIN} & {_PICTURES}",
    "cheapest card of your longest plain suit": "rinjonas.longest_suit(view.legal)",
    "cheapest card of your shortest plain suit": "rinjonas.shortest_suit(view.legal)",
    "richest card of your shortest plain suit": "rinjonas.shortest_suit(view.legal)",
}
_TO_LEAD = {
    "richest card below the ten of your longest plain suit": (
        f"rinjonas.longest_suit(view.legal) & {_LOW}"
    ),
    "cheapest plain card below the ten, of a suit that an opponent lacks": (
        f"{_PLAIN} & {_LOW} & rinjonas.lacking(view)"
    ),
    "cheapest plain card that is top of its suit": f"{_PLAIN} & {_TOPS}",
    "richest top card of a plain suit that nobody is known to lack": (
        f"{_PLAIN} & {_TOPS} & ~rinjonas.lacking(view)"
    ),
}
_TO_FOLLOW = {
    "cheapest card that beats the table": _WINNERS,
    "richest card that beats the table": _WINNERS,
    "cheapest card that does not beat the table": f"view.legal & ~{_WINNERS}",
    "richest plain card below the ace that beats the table": (
        f"{_WINNERS} & ~(rinjonas.TRUMPS | rinjonas.ACES)"
    ),
    "cheapest plain king, queen or jack that beats the table": (
        f"{_WINNERS} & {_PICTURES} & ~rinjonas.TRUMPS"
    ),
    "highest trump below the ten that beats the table": f"{_WINNERS} & rinjonas.TRUMPS & {_LOW}",
    "lowest trump other than a bower that beats the table": (
        f"{_WINNERS} & rinjonas.TRUMPS & {_NO_BOWER}"
    ),
    "highest trump other than a bower that beats the table": (
        f"{_WINNERS} & rinjonas.TRUMPS & {_NO_BOWER}"
    ),
}
_LEFT_BOWER = Remedy(
    "bring the left bower home if it beats the table",
    "rinjonas.LEFT_BOWER",
    f"{_WINNERS} & rinjonas.bit(rinjonas.LEFT_BOWER)",
)
_SHORTEN = "lay aside from your shortest plain suits, the richest cards first"
_PAIRS = [
    Remedy(words, f"rinjonas.short_pair(view.rules, view.hand, keep_tens={keep})")
    for keep, words in enumerate((_SHORTEN, f"{_SHORTEN}, but keep a ten with a card to guard it"))
]


def _choosing(verb: str, among: dict[str, str]) -> list[Remedy]:
    return [
        Remedy(f"{verb} your {words}", f"rinjonas.{_PICKS[words.split()[0]]}(cards)", cards)
        for words, cards in among.items()
    ]


_OF_A_CARD = "card = usual"
REPERTOIRE = Repertoire(
    (
        Decision(
            "lay_aside",
            ("discards",),
            "laying_aside",
            "pair = usual",
            _OF_THE_HAND | {"trumps_laid_aside": "you would lay aside {} trump{s}"},
            _PAIRS,
        ),
        Decision(
            "lead",
            ("lead", "opening_lead"),
            "leading",
            _OF_A_CARD,
            _OF_THE_HAND | _OF_THE_PLAY,
            _choosing("lead", _ANY_TIME | _TO_LEAD),
        ),
        Decision(
            "follow",
            ("follow",),
            "following",
            _OF_A_CARD,
            _OF_THE_TRICK | _OF_THE_HAND | _OF_THE_PLAY,
            [_LEFT_BOWER, *_choosing("play", _ANY_TIME | _TO_FOLLOW)],
        ),
    ),
    SeatedKernel(try_moves),
    matches=100,
)
