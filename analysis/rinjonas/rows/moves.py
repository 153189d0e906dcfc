"""The columns of Rinjonas's rows of moves."""

from typing import Any

import numpy as np
import pyarrow as pa

from analysis.model.position import PlayedMove
from analysis.model.rules import Rules
from analysis.rinjonas.model.position import RinjonasPosition
from analysis.rinjonas.rows.columns import CENTS, DEALS, MATCHES, TEXT
from analysis.rows.columns import MATCH, Column, as_is, term, text, whole, word
from analysis.rows.moves import FORCED, MY_WIN, SEAT, STEP, MoveKind
from simcore.cards import SUITS
from simcore.records import Array
from simcore.rinjonas import pack
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.strategies.vocabulary.move_rows import describe
from simcore.rinjonas.strategies.vocabulary.terms import RANKS, ROLES
from simcore.rinjonas.view import LAY_ASIDE

_DECISIONS = ("discards", "opening_lead", "lead", "follow")
_ASIDE, _PLAY, _FOLLOW = _DECISIONS[:1], _DECISIONS[1:], _DECISIONS[-1:]
_VERBS = text(("lay aside", "lead", "play"))
_RANK_WORDS = list(dict.fromkeys(RANKS))
_RANK_PLACES = np.array([_RANK_WORDS.index(rank) for rank in RANKS])


def _labels(cards: Array, rows: Array) -> Any:
    import pyarrow.compute as pc  # slow to import, and most commands write no rows

    words = _VERBS(rows["decision"], rows), TEXT.cards(cards, rows)
    return pc.binary_join_element_wise(*words, pa.scalar(" ", pa.large_string()))


def _count(name: str, meaning: str, helper: str, kinds: tuple[str, ...] = ()) -> Column:
    return term(name, meaning, whole, helper, kinds)


def _among(name: str, meaning: str, cards: str, kinds: tuple[str, ...] = ()) -> Column:
    return _count(name, meaning, f"rinjonas.count({cards})", kinds)


def _holds(name: str, meaning: str, cards: str, card: str, kinds: tuple[str, ...] = ()) -> Column:
    return term(name, meaning, as_is, f"rinjonas.holds({cards}, {card})", kinds)


_SUIT, _UNSEEN = "rinjonas.same_suit(card)", "rinjonas.unseen(view)"
_DEAL = Column(
    "deal", "The deal's number in its match, from 0.", whole, "number", helper="view.deal"
)
_TERMS = (
    Column("move", "The move in words.", _labels, "cards"),
    Column("cards", "The card played, or the pair laid aside.", TEXT.cards),
    Column("held", "My cards, before the move.", TEXT.cards, "hand", helper="view.hand"),
    term("turned", "The turned card.", TEXT.card, "view.turned"),
    _count(
        "total",
        "My points from earlier deals and this deal's tricks.",
        "view.totals[view.seat] + view.points[view.seat]",
    ),
    _count("standing", "Those less the better opponent's.", "rinjonas.standing(view)"),
    _count("dashes", "My dashes.", "view.dashes[view.seat]"),
    _count("hand_points", "Points in my hand.", "rinjonas.total_points(view.hand)"),
    _among("trumps_held", "Trumps in it.", "view.hand & rinjonas.TRUMPS"),
    _among("bowers_held", "Bowers in it.", "view.hand & rinjonas.BOWERS"),
    _holds("right_bower_held", "Whether that one is.", "view.hand", "rinjonas.RIGHT_BOWER"),
    _holds("left_bower_held", "Whether that one is.", "view.hand", "rinjonas.LEFT_BOWER"),
    _among("aces_held", "Plain aces in it.", "view.hand & rinjonas.ACES & ~rinjonas.TRUMPS"),
    _count("bare_tens_held", "Plain tens without their ace.", "rinjonas.bare_tens(view.hand)"),
    _count("voids_held", "Plain suits that it lacks.", "rinjonas.voids(view.hand)"),
    _count("points_banked", "Points in the pair.", "rinjonas.total_points(pair)", _ASIDE),
    _among("tens_banked", "Tens in it.", "pair & rinjonas.TENS", _ASIDE),
    _count(
        "bare_tens_banked",
        "Bare tens in it.",
        "rinjonas.bare_tens(view.hand) - rinjonas.bare_tens(view.hand ^ pair)",
        _ASIDE,
    ),
    _count("bare_tens_kept", "Bare tens kept.", "rinjonas.bare_tens(view.hand ^ pair)", _ASIDE),
    _count(
        "voids_made",
        "Plain suits that it empties.",
        "rinjonas.voids(view.hand ^ pair) - rinjonas.voids(view.hand)",
        _ASIDE,
    ),
    _among("trumps_laid_aside", "Trumps in it.", "pair & rinjonas.TRUMPS", _ASIDE),
    _holds(
        "one_suit",
        "Whether it is of one suit.",
        "rinjonas.same_suit(rinjonas.first(pair))",
        "rinjonas.last(pair)",
        _ASIDE,
    ),
    term(
        "role",
        "dealer, forehand (on the dealer's left) or middlehand.",
        word(ROLES),
        "rinjonas.role(view)",
        _PLAY,
    ),
    _count("trick", "The trick, from 0.", "view.trick", _PLAY),
    _count("tricks_taken", "Tricks that I have won.", "view.tricks[view.seat]", _PLAY),
    Column(
        "rank",
        "The card's rank, such as T.",
        word(_RANK_WORDS),
        lambda rows: _RANK_PLACES[rows["rank"]],
        _PLAY,
        "rinjonas.rank(card)",
    ),
    _count("card_points", "Its points.", "rinjonas.points(card)", _PLAY),
    _holds("trump", "Whether it is a trump.", "rinjonas.TRUMPS", "card", _PLAY),
    _holds("bower", "Whether it is a bower.", "rinjonas.BOWERS", "card", _PLAY),
    _holds("ace", "Whether it is an ace.", "rinjonas.ACES", "card", _PLAY),
    _among("suit_length", "My cards of its suit.", f"view.hand & {_SUIT}", _PLAY),
    _count("higher_held", "Those of them above it.", "rinjonas.higher(view.hand, card)", _PLAY),
    _among("suit_unseen", "Unseen cards of its suit.", f"{_UNSEEN} & {_SUIT}", _PLAY),
    _count("higher_unseen", "Those of them above it.", f"rinjonas.higher({_UNSEEN}, card)", _PLAY),
    _among("trumps_unseen", "Unseen trumps.", f"{_UNSEEN} & rinjonas.TRUMPS", _PLAY),
    _holds("right_bower_unseen", "Whether that one is.", _UNSEEN, "rinjonas.RIGHT_BOWER", _PLAY),
    _holds("left_bower_unseen", "Whether that one is.", _UNSEEN, "rinjonas.LEFT_BOWER", _PLAY),
    _count(
        "opponents_void",
        "Opponents who have shown that they lack its suit.",
        "rinjonas.opponents_void(view, card)",
        _PLAY,
    ),
    term("led", "The card led.", TEXT.card, "view.led", _FOLLOW),
    term("last_to_play", "Whether I am third.", as_is, "view.position == 2", _FOLLOW),
    _count("trick_points", "Points in the trick so far.", "view.trick_points", _FOLLOW),
    _holds("follows_suit", "Whether the card is of the suit led.", _SUIT, "view.led", _FOLLOW),
    _holds(
        "wins_so_far",
        "Whether it beats the best so far.",
        "rinjonas.beating(view.hand, view.best)",
        "card",
        _FOLLOW,
    ),
)


def _deals_first_rows(rows: Array) -> Array:
    """Those of the seat that makes the last move."""
    own = rows[rows["seat"] == rows[-1]["seat"]]
    return own[np.unique(own["number"], return_index=True)[1]]


def _played(rules: Rules, rows: Array, view: Any, banked: float) -> PlayedMove:
    row = rows[-1]
    decision, cards = int(row["decision"]), int(row["cards"])
    banked += float(_deals_first_rows(rows)["deal_stake"][:-1].sum()) / HALVES
    view["plays"][int(view["played"]).bit_count() :] = 0  # they are left from an earlier deal
    names = pack.names(int(row["trumps"]), bool(rules["ten_low"]))
    position = RinjonasPosition(rules, view, decision, names, True, banked)
    move = cards if decision == LAY_ASIDE else cards.bit_length() - 1
    return PlayedMove(int(row["number"]), int(row["step"]), position, (move,))


def _note(position: RinjonasPosition, rows: Array) -> None:
    view, seat = position.view, position.seat
    rows["decision"], rows["number"] = position.decision, view["deal"]
    rows["dashes"], rows["tricks_taken"] = view["dashes"][seat], view["tricks"][seat]
    rows["trumps"] = SUITS.index(position.turned[-1])
    rows["last_to_play"] = int(view["trick_cards"]).bit_count() > 1
    rows["cards"] = list(map(position.cards, position.moves))


def _typed(position: RinjonasPosition, rows: Array) -> dict[str, Any]:
    facts = position.to_dict()["position"]
    cards = {"cards": facts["cards"], "played": facts["plays"], "discards": facts["discards"]}
    told = {name: " ".join(names) for name, names in cards.items() if names}
    told |= {"turned": facts["turned"], "dealer": facts["dealer"]}
    if not facts["deal"]:
        return told
    deal = rows[rows["number"] == facts["deal"]]
    dashes = position.by_player("dashes")
    for place, seat in enumerate(position.seats):
        # Nobody earns a dash in a deal before moving in it.
        dashes[place] = next(iter(deal["dashes"][deal["seat"] == seat]), dashes[place])
    score = {"totals": facts["totals"], "dashes": dashes, "fines": [int(position.banked)]}
    return told | {name: ",".join(map(str, numbers)) for name, numbers in score.items()}


MOVES = MoveKind(
    "move",
    (
        MATCH,
        _DEAL,
        STEP,
        SEAT,
        Column(
            "kind", "discards, opening_lead, lead (to a later trick) or follow.", word(_DECISIONS)
        ),
        FORCED,
        *_TERMS,
        Column("deal_points", "My points in this deal.", whole),
        Column("deal_cents", "My cents in this deal, as in its own row.", CENTS, "deal_stake"),
        Column("cents", "My net cents in the whole match.", CENTS, "stake"),
        MY_WIN,
    ),
    ("match", "deal", "seat", "trick", "move", "deal_points", "cents"),
    matches_per_chunk=200,
    describe=describe,
    kinds=_DECISIONS,
    terms=(*_TERMS, _DEAL, Column("hand", "The same as held.", TEXT.cards)),
    reasons={
        "points": "My points in this deal.",
        "cents": "With the metric win_rate, my net cents in the match.",
        "win_rate": "With the metric cents, my chance of winning the match.",
        "pays_bower_fine": "The chance that I pay the bower's fine in this deal.",
        "collects_bower_fine": "The chance that I collect it.",
        "pays_trickless_fine": "The chance that I take no trick in this deal.",
        "collects_trickless_fine": "The chance that another takes none.",
        "dash": "The chance that I get a dash in the rest of this deal.",
        "pay_150": "The chance that I lose the match with 150 points or more.",
        "pay_100": "The same with 100 to 149.",
        "pay_50": "The same with 50 to 99.",
        "pay_1": "The same with 1 to 49.",
        "pay_dashes": "The same with three dashes, or no points.",
    },
    played=_played,
    note=_note,
    comes_before={"held": "hand_points", "turned": "hand_points", "hand": "held", "deal": "total"}
    | {"cards": "points_banked", "higher_unseen": "suit_unseen"},
    typed=_typed,
)
KINDS = (DEALS, MATCHES, MOVES)
