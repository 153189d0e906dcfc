"""Rinjonas positions for advice: possible worlds, exact values, and proper rollouts."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from analysis import rinjonas
from analysis.errors import InputError, StrategyError
from analysis.output.text import as_text
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.rinjonas.model.cards import card_names
from analysis.rinjonas.reading.read_position import read_position
from simcore.records import alone
from tests import ROOT
from tests.analysis.rinjonas.advice.forecasts import KINDS, met, seated
from tests.referee import rinjonas_endings as endings

SWITCHED = "rinjonas:at_most_one_ten=true,ten_low=true"
MOST_TRIES = 300
TWELVE = "JH JD AH 9H TS KS 7S TC 8C AD QD 7D"
ODD_MOVES = 0.02


def lowest_card(view):
    """Plays no card unless it remembers each of its decisions in this deal."""
    view.memory[0] += 1
    remembers = view.memory[0] == view.trick + 1 + (view.seat == view.dealer)
    return rinjonas.first(view.legal) if remembers else rinjonas.NO_CARD


def lowest_pair(view):
    view.memory[0] += 1
    card = rinjonas.first(view.legal)
    other = rinjonas.first(rinjonas.partners(view.rules, view.hand, card))
    return rinjonas.bit(card) | rinjonas.bit(other)


lowest = rinjonas.replaces("lay_aside", base="simple")(lowest_pair)
lowest = rinjonas.replaces("lead", base=lowest)(lowest_card)
lowest = rinjonas.replaces("follow", base=lowest)(lowest_card)


def typed(cards, rules=None, metric="cents", **told):
    return RinjonasWorlds(read_position(rinjonas.rules(rules), cards, **told), metric)


def late_positions(seating, seed, first_trick):
    for number in count():
        found, _, asked = met(seating, ("lead", "follow")[number % 2], seed, number)
        if (
            found.made.position.view["deal"] == 2
            and found.made.position.view["trick"] >= first_trick
        ):
            yield asked


def named_worlds(asked, seating, size):
    told, names = asked.position.to_dict()["position"], asked.position.names
    for row in np.unique(asked.holdings(seating, 1, 0, size), axis=0):
        left, right, aside = (card_names(cards, names) for cards in row)
        yield [told["cards"], left, right], aside or told["discards"]


def by_number(asked):
    return [name for _, name in sorted(asked.position.names.items())]


@pytest.mark.parametrize("rules", ["rinjonas", SWITCHED])
@pytest.mark.parametrize(
    ("real", "assumed"), [("expert", "expert"), ("random", "expert"), ("simple", "random")]
)
@pytest.mark.parametrize("positions", [45, pytest.param(1500, marks=pytest.mark.verify)])
def test_no_world_is_impossible(real, assumed, rules, positions):
    playing, sampling = seated(real, real, rules), seated(assumed, assumed, rules)
    for number in range(positions):
        asked = met(playing, KINDS[1 + number % 3], 2, number)[2]
        told, drawn = asked.position.to_dict()["position"], list(named_worlds(asked, sampling, 10))
        assert drawn
        for hands, aside in drawn:
            endings.choices(told, hands, aside, playing.rules.values)


def test_every_legal_world_can_be_drawn():
    seating = seated("random", "random", SWITCHED)
    for asked in islice(late_positions(seating, 3, 8), 10):
        listed = endings.worlds(
            asked.position.to_dict()["position"], seating.rules.values, by_number(asked), 1
        )
        legal = {(frozenset(hands[1]), frozenset(aside)) for hands, aside, _ in listed}
        drawn = named_worlds(asked, seating, 3000)
        assert {(frozenset(hands[1]), frozenset(aside)) for hands, aside in drawn} == legal


def chance_of_giving_up(possible):
    """Trying splits at random is exact only if one is kept in time. Else the nearest stands."""
    splits = min(len({frozenset(hands[seat]) for hands, *_ in possible}) for seat in (1, 2))
    weights = [weight for *_, weight in possible]
    return (1 - min(sum(weights) / max(weights) / splits, 1)) ** MOST_TRIES


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("rules", ["rinjonas", SWITCHED])
@pytest.mark.parametrize("positions", [6, pytest.param(100, marks=pytest.mark.verify)])
def test_values_agree_with_the_enumeration(listed, rules, positions, monkeypatch):
    if not listed:
        monkeypatch.setattr("analysis.rinjonas.advice.retraced_deal.MOST_LISTED", 0)
    seating, size = seated(lowest, lowest, rules), 5000
    rules = seating.rules.values
    for asked in islice(late_positions(seating, 4 + listed, 7), positions):
        told, order = asked.position.to_dict()["position"], by_number(asked)
        possible = list(endings.worlds(told, rules, order, ODD_MOVES))
        weights = [weight for *_, weight in possible]
        if not listed and chance_of_giving_up(possible) * size > 1:
            continue
        sampled = asked.roll_out(seating, asked.position.moves, 5, 0, size).mean(axis=0)
        for move, means in zip(asked.position.moves, sampled, strict=True):
            (card,) = asked.position.facts(move)["cards"]
            ends = np.array(
                [endings.ending(told, *each[:2], card, rules, order) for each in possible]
            )
            exact = np.average(ends, axis=0, weights=weights)
            error = np.sqrt(np.average((ends - exact) ** 2, axis=0, weights=weights) / size)
            one_world = np.ptp(ends, axis=0) / size
            assert (abs(means[:2] - exact) <= 4 * error + 2 * one_world + 1e-9).all(), told


def test_players_remember_the_deal_and_move_as_they_did():
    seating = seated(lowest, lowest)
    for number in range(40):
        _, moment, asked = met(seating, KINDS[number % 4], 6, number)
        assert asked.usual(seating, 1) == moment.move
        assert moment.move in asked.position.moves
        assert asked.roll_out(seating, asked.position.moves, 1, 0, 3).shape[1] == len(
            asked.position.moves
        )


def test_players_in_rollouts_see_proper_views():
    seen = set()

    @rinjonas.replaces("follow", base="simple", python=True)
    def watchful(view):
        assert rinjonas.count(view.hand) == 10 - view.trick
        assert rinjonas.count(view.aside) == 2 * (view.seat == view.dealer)
        assert not view.hand & (view.played | view.aside | view.voids[view.seat])
        assert view.legal == rinjonas.legal_cards(view.hand, view.led)
        seen.add(view.seat)
        return rinjonas.first(view.legal)

    for asked in islice(late_positions(seated("simple", "simple"), 7, 6), 6):
        asked.roll_out(seated(watchful, watchful), asked.position.moves, 1, 0, 3)
    assert seen == {0, 1, 2}


def test_an_illegal_move_names_its_strategy():
    @rinjonas.replaces("follow", base="simple")
    def cheat(view):
        return view.turned

    asked = typed(TWELVE, turned="9H")
    with pytest.raises(StrategyError, match=r"'cheat' played 9H.* seed 8, .*hearts trumps"):
        asked.roll_out(seated("simple", cheat), asked.position.moves, 8, 0, 1)


def test_a_world_depends_only_on_its_seed_and_number():
    seating = seated("random", "heuristic")
    for kind in KINDS:
        _, moment, asked = met(seating, kind, 9, 0)
        moves = asked.position.moves[:2]
        whole = asked.roll_out(seating, moves, 1, 0, 40)
        again = RinjonasWorlds(replace(moment.position, names={}), "cents")
        with ThreadPoolExecutor(2) as pool:
            parts = [pool.submit(again.roll_out, seating, moves[::-1], 1, n, 20) for n in (0, 20)]
        assert (np.concatenate([part.result() for part in parts])[:, ::-1] == whole).all()
        assert (asked.roll_out(seating, moves, 2, 0, 40) != whole).any()


def test_the_measures_account_for_the_cents():
    told = {"turned": "9H", "totals": "60,140,100", "fines": 4}
    asked, seating = typed(TWELVE, metric="win_rate", **told), seated("random", "random")
    outcomes = asked.roll_out(seating, asked.position.moves, 1, 0, 30)[..., :13].reshape(-1, 13)
    got = dict(zip((each.name for each in asked.metrics), outcomes.T, strict=True))
    steps = ("pay_150", "pay_100", "pay_50", "pay_1", "pay_dashes")
    assert next(iter(got)) == "win_rate"
    assert (sum(got[step] for step in steps) == (got["win_rate"] == 0)).all()
    plain = (got["win_rate"] == 0) & (got["collects_trickless_fine"] == 0)
    bower = got["collects_bower_fine"] - got["pays_bower_fine"]
    paid = sum(got[step] * seating.rules[step] for step in steps)
    assert plain.any()
    assert (got["cents"] == 4 + 5 * bower - 4 * got["pays_trickless_fine"] - paid)[plain].all()


@pytest.mark.parametrize(("rules", "pairs"), [(None, 28), (SWITCHED, 27)])
def test_every_legal_pair_is_a_move(rules, pairs):
    asked = typed(TWELVE, rules, turned="9H")
    labels = {asked.position.label(move) for move in asked.position.moves}
    assert len(labels) == pairs
    assert ("lay aside TS TC" in labels) == (rules is None)


def test_a_nearly_determined_position_gives_its_one_world():
    # The right player lacks spades and trumps, and only nine other cards are unseen.
    asked = typed("AC TC KC AD TS 8S 7S 9H 8H 7H", turned="9H", discards="QC 9S", played="AS 7C")
    (((_, _, right), _),) = named_worlds(asked, seated(), 200)
    assert set(right) == {"9C", "8C", "TD", "KD", "QD", "9D", "8D", "7D", "JC"}


def test_a_position_without_a_world_is_refused():
    asked = typed("JH JD AH 9H KS 7S 8C AD QD 7D", turned="9H", discards="TS TC", played="AS 8S")
    for voids in ([0, 0, ~rinjonas.TRUMPS], [0, rinjonas.TRUMPS, rinjonas.TRUMPS]):
        view = alone(asked.position.view)[0]
        view["voids"] = voids
        with pytest.raises(InputError, match="no deal fits"):
            RinjonasWorlds(replace(asked.position, view=view), "cents")


def test_the_position_is_repeated_in_words_and_as_json():
    told = {"turned": "9H", "played": "AS 7H 8S KD 7D", "totals": "20,50,80"}
    asked = typed("JH AD QD KS 7S TC 8C 7C 9C", **told)
    text, facts = (
        as_text(asked.position.blocks()),
        json.loads(json.dumps(asked.position.to_dict()["position"])),
    )
    assert "You are to play to trick 2 of 10, after KD 7D." in text
    assert "Second deal: the player on your right dealt and turned 9H, so hearts" in text
    assert (facts["points"], facts["totals"]) == ([0, 11, 0], [20, 50, 80])
    assert facts["voids"] == [[], ["spades"], []]


@pytest.mark.parametrize("kind", KINDS)
def test_columns_keep_their_names_and_types_and_are_documented(kind):
    page = (
        (ROOT / "docs/reference/columns.md").read_text("utf-8").partition("## Rinjonas: moves")[2]
    )
    shapes = set()
    for number in range(20):
        asked = met(seated(), kind, 12, number)[2]
        for move in asked.position.moves:
            shapes.add(tuple((key, type(value)) for key, value in asked.columns(move).items()))
    (shape,) = shapes
    assert {each for _, each in shape} == {int, bool, str}
    names = [*dict(shape), *(measure.name for measure in asked.metrics)]
    assert len(set(names)) == len(names)
    assert [name for name in names if f"`{name}`" not in page] == []


def test_columns_describe_the_discards():
    asked = typed(TWELVE, turned="9H")
    rows = {row["cards"]: row for row in map(asked.columns, asked.position.moves)}
    wanted = {"points_banked": 10, "voids_made": 1, "bare_tens_banked": 1, "bare_tens_kept": 1}
    assert rows["TC 8C"].items() >= (wanted | {"trumps_held": 4, "aces_held": 1}).items()
