"""The columns of Gin's rows of moves."""

from itertools import starmap
from typing import Any

import numpy as np
import pyarrow as pa

from analysis.gin.model.cards import arranged, best_melds, card_names
from analysis.gin.model.position import GinPosition
from analysis.gin.rows.columns import HANDS, MATCHES, TEXT
from analysis.model.position import PlayedMove
from analysis.model.rules import Rules
from analysis.rows.columns import MATCH, Column, as_is, term, text, whole, word
from analysis.rows.moves import FORCED, MY_WIN, SEAT, STEP, MoveKind
from simcore.cards import NAMES, WORD
from simcore.gin.advice.noted_moves import KINDS as DECISIONS
from simcore.gin.rules import DEAD_STOCK, OUTCOMES, SEATS
from simcore.gin.strategies.vocabulary.move_rows import MoveRow, describe
from simcore.gin.strategies.vocabulary.terms import SHAPES, STAGES
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE, lead, off_the_board, points_to_close
from simcore.records import Array

_DRAWS, _DISCARDS = DECISIONS[:2], DECISIONS[2:]


def _wordings(rows: Array) -> dict[str, Array]:
    """Each move gets the first that fits it."""
    draws, discards = rows["decision"] == TAKE, rows["decision"] == DISCARD
    knock = rows["knock"]
    gin = knock & (rows["deadwood_after"] == 0)
    return {
        "take {}": rows["take"],
        "pass {}": rows["kind"] == DECISIONS.index("upcard"),
        "draw from the stock": draws,
        "meld all eleven": rows["eleven"],
        "discard {} and go gin": discards & gin,
        "discard {} and knock": discards & knock,
        "discard {}": discards,
        "go gin": gin,
        "knock": knock,
        "play on": rows["stock"] > DEAD_STOCK,
        "let the hand die": ~knock,
    }


_LABELS = [
    wording.format(NAMES.get(card))
    for wording in _wordings(np.zeros(0, [(name, int) for name in MoveRow.__annotations__]))
    for card in range(WORD)
]


def _labels(rows: Array) -> Array:
    fitting = list(_wordings(rows).values())
    return np.select(fitting, list(range(len(fitting)))) * WORD + rows["card"]


def _arranged(hands: Array, rows: Array) -> Any:
    melded = map(best_melds, hands.tolist(), rows["pile"].tolist())
    return pa.array(starmap(arranged, melded), pa.large_string())


def _count(name: str, meaning: str, helper: str = "", kinds: tuple[str, ...] = ()) -> Column:
    return term(name, meaning, whole, helper or f"gin.{name}(view, card)", kinds)


def _cards(name: str, meaning: str, field: str) -> Column:
    return Column(name, meaning, TEXT.cards, field, helper=f"view.{field}")


_TERMS = (
    Column("move", "The move in words.", text(_LABELS), _labels),
    _cards("held", "My cards.", "hand"),
    _count("turn", "My turn, from 1.", "view.turn"),
    term("stage", "early (to turn 3), middle (to 7) or late.", word(STAGES), "gin.stage(view)"),
    _count("stock", "Cards in the stock.", "view.stock"),
    term("dealing", "Whether I dealt.", as_is, "view.seat == view.dealer"),
    _count("knock_limit", "This hand's limit.", "view.knock_limit"),
    _count("deadwood", "Mine; of eleven, after the best discard.", "gin.deadwood_kept(view)"),
    _cards("pile", "The whole pile.", "pile"),
    _cards("they_hold", "The upcards that they took and still hold.", "their_known"),
    _count("they_took", "How many those are.", "gin.count(view.their_known)"),
    _cards("they_threw", "Their discards.", "their_discards"),
    _count("lead", "My lead on the sheet.", "gin.lead(view)"),
    _count(
        "to_close",
        "The points with which my next win closes a column.",
        "gin.points_to_close(view, view.seat)",
    ),
    _count("their_to_close", "The same for them.", "gin.points_to_close(view, 1 - view.seat)"),
    term(
        "off_the_board",
        "Whether a shutout threatens me.",
        as_is,
        "gin.off_the_board(view, view.seat)",
    ),
    term(
        "they_off_the_board",
        "Whether one threatens them.",
        as_is,
        "gin.off_the_board(view, 1 - view.seat)",
    ),
    term("card", "The discard, or the upcard on offer.", TEXT.card, "card"),
    _count("card_value", "What it counts.", "gin.value(card)"),
    term(
        "shape",
        "Its part in my hand: melded, pair, run (of two), gap (7 and 9), triangle (a pair, and a "
        "run or gap) or lone.",
        word(SHAPES),
        "gin.shape(view, card)",
    ),
    _count("card_draws", "Unseen cards that make a new meld only if I hold it."),
    _count("ways_to_meld", "Pairs that they might hold and that meld with it."),
    _count(
        "near_taken",
        "Cards of its rank, or within two in its suit, that they hold from the pile.",
        "gin.count(gin.near(card) & view.their_known)",
    ),
    _count(
        "near_thrown",
        "Such cards that they threw.",
        "gin.count(gin.near(card) & view.their_discards)",
    ),
    _count(
        "near_passed",
        "Such cards that they passed.",
        "gin.count(gin.near(card) & view.their_passes)",
    ),
    term("rank_thrown", "Whether they threw its rank.", as_is, "gin.rank_thrown(view, card)"),
    _count(
        "unmelded",
        "Of my ten cards, after the discard or before the draw, those in no meld.",
        "gin.loose_cards(view, card)",
    ),
    _count("live_draws", "Unseen cards that make a new meld with those ten."),
    _count("live_extensions", "Unseen cards that extend one of their melds."),
    _count("gin_cards", "Unseen cards that would make them gin on the next draw."),
    Column("take", "Whether the move takes the upcard.", as_is, kinds=_DRAWS),
    term("melds", "Whether the upcard would be melded.", as_is, "gin.melds(view)", _DRAWS),
    _count("reduces_by", "The most that it lowers my deadwood.", "gin.reduces_by(view)", _DRAWS),
    term(
        "speculative",
        "Whether it does not meld, but adds a live draw.",
        as_is,
        "gin.speculative(view)",
        _DRAWS,
    ),
    Column("knock", "Whether the move knocks.", as_is, kinds=_DISCARDS),
    _count(
        "deadwood_after",
        "The deadwood that the discard leaves.",
        "gin.deadwood_kept(view, card)",
        _DISCARDS,
    ),
)


def _played(rules: Rules, rows: Array, view: Any, banked: float) -> PlayedMove:
    row = rows[-1]
    decision, knock = int(row["decision"]), int(row["knock"])
    move = {TAKE: (int(row["take"]),), DISCARD: (int(row["card"]), knock), KNOCK_NOW: (knock,)}
    position = GinPosition(rules, view, decision, NAMES, scored=True)
    return PlayedMove(int(row["number"]), int(row["step"]), position, move[decision])


def _note(position: GinPosition, rows: Array) -> None:
    view, me, them = position.view, position.seat, 1 - position.seat
    rows["decision"], rows["dealing"] = position.decision, me == position["dealer"]
    rows["to_close"], rows["their_to_close"] = (points_to_close(view, each) for each in (me, them))
    rows["lead"], rows["off_the_board"] = lead(view), off_the_board(view, me)
    rows["they_off_the_board"] = off_the_board(view, them)
    for row, move in zip(rows, position.moves, strict=True):
        row["card"], row["knock"] = position.card(move), position.knocks(move)
        row["take"] = position.draw(move) == "pile"


def _typed(position: GinPosition, rows: Array) -> dict[str, Any]:
    """A knock is asked about with its discard."""
    rows = rows[:-1] if position.decision == KNOCK_NOW else rows
    now = rows[-1]
    _, firsts = np.unique(rows["number"], return_index=True)
    won = [row for row in rows[firsts[:-1]] if row["hand_points"]]
    sheet = [
        f"{'me' if (row['hand_points'] > 0) == (row['seat'] == now['seat']) else 'them'}:"
        f"{abs(row['hand_points'])}"
        for row in won
    ]
    hand = rows[firsts[-1] : -1]
    told = {"cards": " ".join(card_names(now["hand"]))}
    if now["decision"] == TAKE:
        told["upcard"] = NAMES[now["upcard"]]
    else:
        told["taken" if hand[-1]["take"] else "drawn"], hand = NAMES[now["drawn"]], hand[:-1]
    for later, names in enumerate((("my_discards", "i_took"), ("their_discards", "they_took"))):
        own = hand[hand["seat"] == (now["seat"] + later) % SEATS]
        for name, moves in zip(names, (own["decision"] == DISCARD, own["take"]), strict=True):
            told[name] = " ".join(NAMES[card] for card in own["card"][moves])
    told |= {"first_upcard": NAMES[rows[firsts[-1]]["upcard"]], "turn": str(now["turn"])}
    told |= {"stock": str(now["stock"]), "dealer": "me" if now["dealing"] else "them"}
    return {name: value for name, value in (told | {"sheet": " ".join(sheet)}).items() if value}


MOVES = MoveKind(
    "move",
    (
        MATCH,
        Column("hand", "The hand's number in its match, from 0.", whole, "number"),
        STEP,
        SEAT,
        Column("kind", "upcard (the first offer), draw, discard or knock.", word(DECISIONS)),
        FORCED,
        *_TERMS,
        Column("drawn", "The card that I drew or took in this turn, if any yet.", TEXT.card),
        Column(
            "outcome", "The hand's: knock, gin, undercut, tie, dead or stalled.", word(OUTCOMES)
        ),
        Column("hand_points", "The points that I won in this hand; negative if I lost.", whole),
        Column("margin", "My final total in the match, less theirs.", whole, "stake"),
        MY_WIN,
    ),
    ("match", "hand", "seat", "turn", "move", "deadwood", "hand_points"),
    matches_per_chunk=40,
    describe=describe,
    kinds=DECISIONS,
    terms=(*_TERMS, Column("hand", "My cards, with melds in brackets.", _arranged)),
    reasons={
        "hand_won": "The chance that I win the hand.",
        "gin": "The chance that I go gin.",
        "their_gin": "The chance that they do.",
        "undercut": "The chance that I am undercut.",
        "undercutting": "The chance that I undercut them.",
        "hand_points": "With a match metric, my signed points in the hand.",
        "points": "With the metric win_rate, my final margin.",
        "win_rate": "With the metric points, my chance of winning the match.",
    },
    played=_played,
    note=_note,
    comes_before={"hand": "held", "take": "card", "knock": "card", "deadwood_after": "card"},
    typed=_typed,
)
KINDS = (HANDS, MATCHES, MOVES)
