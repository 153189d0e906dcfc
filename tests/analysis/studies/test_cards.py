"""The printed cards say what their players do, and those players are worth following."""

import re
from dataclasses import replace
from functools import cache

import pytest
from markdown_it import MarkdownIt

from analysis import gin, rinjonas, studies
from analysis.errors import InputError, StrategyError
from analysis.studies import Estimate
from analysis.studies.card_making import printed_card, round_gain
from analysis.studies.printed_card import PrintedCard
from analysis.studies.seed_file import read_seed_file
from analysis.studies.tips import MOST_TIPS, tips_of
from tests import ROOT
from tests.analysis.output.test_pages import HOSTILE, text_of
from tests.analysis.studies.test_findings import INTERVAL, assert_readable, committed

MODULES = {"gin": gin, "rinjonas": rinjonas}
GAMES = pytest.mark.parametrize("name", MODULES)
CLEAR = Estimate(12, 10, 14)


@cache
def table_of(name):
    return read_seed_file(ROOT / "seeds" / f"{name}-card.toml").tables[name]


def player(name, **changes):
    return MODULES[name].strategy(table_of(name).strategies[0], **changes)


def card_of(strategy):
    table = table_of(strategy.game.name)._replace(strategies=(strategy,))
    return printed_card(table, dict.fromkeys(tips_of(strategy), CLEAR), "points", "Rules.", "End.")


def with_tip(strategy, key, **changes):
    tips = {**strategy.parameters, key: replace(strategy.parameters[key], **changes)}
    return replace(strategy, parameters=tips)


def one_sheet_each(browser, page, sides=1):
    tab = browser.new_page()
    tab.set_content(page)
    sheets = [re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper)) for paper in ("A4", "Letter")]
    return list(map(len, sheets)) == [sides, sides]


@GAMES
def test_without_its_rules_the_cards_player_is_simple(name):
    game, bare = MODULES[name], player(name, **dict.fromkeys(player(name).habits, False))
    ours, theirs = (
        game.simulate(*[each] * bare.game.seats, matches=2_000, seed=1).select_dtypes("number")
        for each in (bare, "simple")
    )
    assert ours.equals(theirs)


@GAMES
def test_the_cards_player_passes_check(name):
    assert MODULES[name].check(player(name), seed=1).passed


@GAMES
def test_the_cards_player_beats_heuristic(name):
    found = MODULES[name].compare(player(name), "heuristic", matches=30_000, seed=9).to_dict()
    assert found["metrics"]["points" if name == "gin" else "cents"]["low"] > 0


@GAMES
def test_each_example_is_the_players_move_because_of_its_rule(name):
    for key, tip in tips_of(player(name)).items():
        example = tip.example
        made, without = (
            MODULES[name].decide(each, example.cards, seed=0, **example.known).move
            for each in (player(name), player(name, **{key: False}))
        )
        assert without != made == example.move, key


@GAMES
def test_the_kept_card_has_the_players_words_and_a_gain_and_evidence_for_each_rule(name):
    card, evidence = committed(f"{name}-card"), committed(f"{name}-card-evidence")
    words = " ".join(text_of(MarkdownIt().render(card)).split())
    rules = card_of(player(name)).rules
    for number, rule in enumerate(rules, 1):  # in the order of the code that follows them
        assert f"{number}. {rule.headline} {rule.words}".replace("`", "") in words
    gains = re.findall(r"Gains about ([\d.]+) .*#rule-(\d+)\)", card)
    assert [int(number) for _, number in gains] == list(range(1, len(rules) + 1))
    assert all(f"### Rule {number}\n" in evidence for _, number in gains)
    assert_readable(evidence)


@GAMES
def test_the_kept_card_has_no_interval_and_no_word_of_ours(name):
    card = committed(f"{name}-card")
    assert not INTERVAL.search(card)
    assert not re.search(r"\b(simple|heuristic|expert|master|margin|seed|rollout|world)", card)


@GAMES
def test_the_kept_card_prints_on_one_sheet(name, browser):
    page = (ROOT / "reports" / f"{name}-card.html").read_text("utf-8")
    assert one_sheet_each(browser, page, sides=2 if name == "gin" else 1)


def test_a_card_of_the_most_rules_prints_on_one_sheet(browser):
    card = card_of(player("rinjonas"))
    full = replace(card, rules=[*card.rules, *card.rules][:MOST_TIPS])
    assert one_sheet_each(browser, full.as_html("Title", "evidence.md"))


def test_an_example_that_is_not_the_players_move_is_refused():
    wrong = replace(player("gin").parameters["keep_low"].example, move="discard AS")
    with pytest.raises(StrategyError, match=r"keep_low says 'discard AS', but .* is 'discard QD'"):
        card_of(with_tip(player("gin"), "keep_low", example=wrong))


def test_a_strategy_without_tips_makes_no_card():
    with pytest.raises(InputError, match="a card holds 1 to 10 rules, but 'simple' has 0"):
        tips_of(gin.strategy("simple"))


def test_a_users_words_stay_text_on_a_card():
    card = card_of(with_tip(player("gin"), "keep_low", headline=HOSTILE, help=HOSTILE))
    card = PrintedCard.restored(card.stored())
    written = card.as_markdown(HOSTILE, "e.md", "p.html")
    for page in (card.as_html(HOSTILE, "e.md"), MarkdownIt().render(written)):
        assert "<script" not in page
        assert text_of(page).count(HOSTILE) >= 3


@pytest.mark.parametrize(
    ("gain", "shown"),
    [(0.34, "0.3"), (7.4, "7"), (23, "25"), (184, "180"), (Estimate(5, -1, 11), "")],
)
def test_a_gain_is_one_round_number_if_it_is_clear(gain, shown):
    is_number = not isinstance(gain, Estimate)
    assert round_gain(Estimate(gain, gain / 2, gain * 2) if is_number else gain) == shown


@GAMES
def test_a_card_takes_none_of_its_files_places_without_leave(name, tmp_path):
    (tmp_path / "c-evidence.md").write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        studies.report(ROOT / "seeds" / f"{name}-card.toml", out=tmp_path / "c.md")
    assert [each.name for each in tmp_path.iterdir()] == ["c-evidence.md"]
