"""Every reason is true, by the plain referee, and is about the decision that the player faces."""

import re
from collections import Counter
from copy import deepcopy
from itertools import islice

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.advice.appraisal import Effort, appraise
from analysis.advice.attribution import attributed
from analysis.advice.claims import Case, Claim, Factor
from analysis.advice.explanation import explain, natural_other
from analysis.advice.judge import read_judge
from analysis.advice.position_sampler import PositionSampler
from analysis.errors import InputError
from analysis.model.estimate import Sample
from analysis.running.seating import Seating
from tests.referee.claims import Played, check_words
from tests.referee.gin_claims import GinClaims
from tests.referee.rinjonas_claims import RinjonasClaims

WORLDS = 40
CHECKERS = {gin: GinClaims, rinjonas: RinjonasClaims}
RULES = {
    gin: ["hollywood", "modern:last_discard_knock=true,spade_doubles=true"],
    rinjonas: ["rinjonas", "reunion:ten_low=true,bower_fine_only_led=true"],
}
SAMPLES = [
    (gin, "upcard", None),
    (gin, "draw", None),
    (gin, "draw", "melds and reduces_by == deadwood"),
    (gin, "discard", None),
    (gin, "discard", "deadwood <= 9"),
    (gin, "discard", "stock <= 4"),
    (gin, "discard", "deadwood == 0 and to_close <= 25"),
    (gin, "knock", None),
    (rinjonas, "discards", None),
    (rinjonas, "opening_lead", None),
    (rinjonas, "lead", None),
    (rinjonas, "follow", None),
    (rinjonas, "lead", "trick >= 7 and deal == 2 and -20 < standing < 20"),
    (rinjonas, "follow", "trick >= 7 and deal == 2 and -20 < standing < 20"),
]


def played(position, line):
    trails = [[position.names.get(card) for card in row] for row in line.trail.tolist()]
    results = {name: each.tolist() for name, each in line.results.items()}
    then = line.then and position.after(line.move).facts(line.then)
    return Played(position.facts(line.move), trails, results, then)


def explained(module, kind, where, count):
    """Each explanation with its checker: against the natural other choice, and against any."""
    for rules in map(module.rules, RULES[module]):
        # One who waits for gin brings hands to the end of the stock.
        waiting = module is gin and where == "stock <= 4"
        player = module.strategy("heuristic:knock_at=0" if waiting else "heuristic:slips=0.1")
        sampler = PositionSampler(Seating(rules, (player,) * rules.game.seats), 1, kind, where)
        judge, chance = read_judge(rules, "expert", "heuristic", seed=1), np.random.default_rng(1)
        positions = (sampler.met(place)[0].position for place in sampler.places())
        for position in islice((each for each in positions if len(each.choices) > 1), count // 2):
            appraisal = appraise(position, judge, Effort(WORLDS))
            ranked, measured = appraisal.ranked(), appraisal.measured
            held = measured.mix.gather(measured.worlds.all_holdings, measured.seed, 0, WORLDS)[:, 0]
            facts, hands = position.to_dict()["position"], [*map(position.text, held.tolist())]
            for other in {natural_other(appraisal, ranked), ranked[chance.integers(len(ranked))]}:
                lines = (
                    played(position, measured.line(e, WORLDS)) for e in (appraisal.best, other)
                )
                claims = [each.to_dict() for each in explain(appraisal, ranked, other)]
                yield appraisal, CHECKERS[module](facts, rules.values, *lines, hands), claims


def check_close_call(appraisal, checker, names):
    position = appraisal.position
    moves = {position.label(each): each for each in position.choices}
    assert all(appraisal.gap(moves[each]).high >= 0 for each in names["good"])
    assert all(appraisal.gap(moves[each]).high < 0 for each in names["losing"])
    for trait in names["common"]:
        assert all(checker.has(position.facts(moves[each]), trait) for each in names["good"])


def check_all(module, kind, where, count):
    kinds = Counter()
    for appraisal, checker, claims in explained(module, kind, where, count):
        parts = [each["accounts_for"]["mean"] for each in claims if each["accounts_for"]]
        assert parts == sorted(parts, reverse=True)
        assert not claims[0]["text"].startswith("although")
        for claim in claims:
            kinds[claim["kind"]] += 1
            stake = appraisal.judge.metric.name
            try:
                check_words(claim)
                if claim["kind"] == "close_call":
                    check_close_call(appraisal, checker, claim["names"])
                elif claim["kind"] == "same":
                    assert checker.own.results[stake] == checker.other.results[stake]
                elif claim["kind"] != "no_cause":
                    checker.check(claim)
            except Exception as error:
                error.add_note(f"{claim}\n{checker.at}\n{checker.own.move} {checker.other.move}")
                raise
    return kinds


@pytest.mark.parametrize(("module", "kind", "where"), SAMPLES)
def test_every_claim_is_true(module, kind, where):
    assert check_all(module, kind, where, 24).total() >= 24


@pytest.mark.verify
@pytest.mark.parametrize(("module", "kind", "where"), SAMPLES)
def test_every_claim_is_true_in_thousands_of_positions(module, kind, where):
    kinds = check_all(module, kind, where, 2_000)
    print(kinds.total(), kinds)
    assert kinds.total() >= 2_000
    assert "sure_win" in kinds or not re.search("to_close|standing", where or "")


@pytest.mark.parametrize(("module", "kind"), [(gin, "discard"), (rinjonas, "follow")])
def test_the_checker_refuses_a_claim_that_is_turned_round_or_has_another_figure(module, kind):
    refused = 0
    for _, checker, claims in explained(module, kind, None, 10):
        for claim in (each for each in claims if each["accounts_for"] and each["figures"]):
            turned, changed = deepcopy(claim), deepcopy(claim)
            turned["accounts_for"]["mean"] *= -1
            name, figure = next(iter(claim["figures"].items()))
            changed["figures"][name] = (
                figure + 1 if isinstance(figure, int) else figure | {"mean": -1}
            )
            for false in (turned, changed):
                with pytest.raises(AssertionError):
                    checker.check(false)
                refused += 1
    assert refused >= 10


def test_a_gap_is_shared_out_among_its_causes():
    chance = np.random.default_rng(1)
    large, small, cost, idle = 1.0 * (chance.random((4, 4_000)) < 0.3)
    gaps = 20 * large + 8 * small - 10 * cost + chance.normal(0, 10, 4_000)
    gains = {"idle": idle - 0.2, "small": small, "cost": -cost, "large": large}
    case = Case([Factor(Claim(kind), each) for kind, each in gains.items()])
    claims = attributed(case, gaps, Sample.of(gaps, 1))
    assert [each.kind for each in claims] == ["large", "small", "cost"]
    for claim, truth in zip(claims, (6, 2.4, -3), strict=True):
        assert abs(claim.accounts_for.mean - truth) < 1.5 * claim.accounts_for.half_width < 1
    backwards = Case([Factor(Claim("cost"), cost)])
    assert not attributed(backwards, -10 * cost + 5, Sample.of(-10 * cost + 5, 1))


def advised(module, cards, **known):
    result = module.advise(cards, seed=1, worlds=1_500, **known)
    return " ".join(str(result).partition("--detail")[0].split()), result.to_dict()


def test_a_card_that_beats_the_lead_is_not_said_to_leave_the_trick():
    text, data = advised(rinjonas, "QC 9C JH AH 7H AS 8S KD QD 8D", turned="9H", played="8C")
    assert "on your right" not in text.partition("It depends")[0]
    assert {"QC", "9C"} <= {card for each in data["claims"][0]["cards"].values() for card in each}


def test_the_deadwood_after_a_take_is_that_of_the_discard_named():
    text, data = advised(gin, "7H 8H 2D KS KC 4S 6C 3C 9C QD", upcard="9H", turn=3)
    left = gin.deadwood(
        gin.card_set("7H 8H 2D KS KC 4S 6C 3C 9C QD 9H") ^ gin.card_set(data["then"][-2:])
    )
    assert f"for {data['then'][-2:]} moves your deadwood from 69 to {left}" in text


def test_a_card_is_not_said_to_meld_with_draws_that_meld_other_cards():
    text, _ = advised(gin, "AC 2H JC QC KC TD JD 4S TH TS JS", instead_of="TH")
    assert re.search(r"it gives up .., and with it a hand in which 9D QD 9S QS would meld", text)


def test_with_no_draw_left_the_point_is_to_let_the_hand_die():
    text, data = advised(gin, "7H 8H 9H KS KC KD 2C 3C 4C 9S QD", stock=2)
    assert text.startswith("Discard any card, and let the hand die")
    assert data["instead_of"] == "discard QD and knock"
    assert data["claims"][0]["kind"] == "knock_undercut"
    assert "meld" not in text


def test_a_dead_pair_is_called_dead():
    text, data = advised(gin, "7H 8H 9H KS KC 5D 5S 2C 3C 9D AS", turn=6, discards="KD KH")
    assert "Why: with KD KH gone, K" in text
    assert "K" not in data["instead_of"]
    assert {"discard KC", "discard KS"} <= set(data["claims"][-1]["names"]["good"])


@pytest.mark.parametrize("rollouts", ["master", "random"])
def test_an_upcard_that_makes_gin_is_gin_for_certain(rollouts):
    text, data = advised(
        gin, "7H 8H 9H KS KC KD 2C 3C 4C QD", upcard="5C", turn=6, rollouts=rollouts
    )
    assert text.startswith("Take 5C, then discard QD and go gin")
    assert data["why"] == ["with 5C it is gin for certain, with a bonus of 25"]
    assert data["moves"][0]["reasons"]["gin"] == {"mean": 1, "low": 1, "high": 1}


def test_a_knock_that_is_declined_is_named_and_is_in_the_short_table():
    text, data = advised(gin, "4C 4H 4S 5D 5H 5S TC TD TH AC KD", turn=3, against="heuristic")
    assert data["moves"][0]["knock"] != ("knock" in data["instead_of"])
    assert text.count(data["instead_of"]) >= 2
    assert "knock" in text.partition("Gains")[0].partition("Too close")[0]
    assert "undercut" not in data["why"][0].replace("undercut them", "")


@pytest.mark.parametrize("typed", ["discard 7H", "7h", "7♥", "Discard 7h"])
def test_advice_is_set_against_a_move_that_is_named(typed):
    asked = {"turn": 6, "instead_of": typed, "worlds": 50, "seed": 1, "against": "expert"}
    result = gin.advise("7H 8H 9H KS KC KD 2C 3C 4C 6S QD", **asked)
    assert result.to_dict()["instead_of"] == "discard 7H"
    assert "\ndiscard 7H " in str(result)
    assert "[7H 8H 9H]" in result.to_dict()["why"][0]


@pytest.mark.parametrize(
    ("typed", "cause"), [("AS", "none"), ("discard", "several"), ("", "several")]
)
def test_a_named_move_must_be_one_legal_move(typed, cause):
    with pytest.raises(InputError, match=f"instead_of must name one legal move.*names {cause}"):
        gin.advise("7H 8H 9H KS KC KD 2C 3C 4C 6S QD", instead_of=typed)


def test_in_a_record_advice_is_set_against_the_move_played_as_a_review_is():
    record = gin.replay("random", "simple", rules="standard", seed=1).to_dict()
    record["hands"], asked = record["hands"][:1], {"worlds": 40, "seed": 1, "against": "simple"}
    record = {
        name: each for name, each in record.items() if name not in ("totals", "finished", "sheet")
    }
    worst = gin.review(record, player=0, **asked).to_dict()["worst"][0]
    place = f"0:{worst['move']}" + ":draw" * (worst["kind"] == "draw")
    advice = gin.advise(record=record, move=place, **asked).to_dict()
    assert advice["instead_of"] == worst["played"]
    assert worst["claims"][0]["text"] == advice["why"][0] == worst["why"].split("; ")[0]
