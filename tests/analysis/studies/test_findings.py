"""The studies' reports are fit for a player to read, and their headlines are no luck of a seed."""

import re
import shutil

import pytest

from analysis import studies
from analysis.studies.seed_file import read_seed_file
from tests import ROOT

# A player card is no study: it has rules in place of findings, and tests of its own.
NAMES = [each.stem for each in sorted((ROOT / "seeds").glob("*.toml")) if "-card" not in each.stem]
STUDIES = pytest.mark.parametrize("name", NAMES)
SECOND_SEED = 1000  # far from the first, since a notebook also uses the next few

NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?"
RANGE = re.compile(rf"\(({NUMBER})%? to ({NUMBER})%?\)")
INTERVAL = re.compile(rf"{RANGE.pattern}|±\d")
FINDING = re.compile(r"^- \*\*(.*?)\*\* (.*)", re.MULTILINE)
CLEAR = re.compile(rf"\b(?:gains|loses) {NUMBER} [a-z ]+ {RANGE.pattern}")
UNCLEAR = re.compile(rf"no clear difference, at {NUMBER} [a-z ]+ {RANGE.pattern}")


def committed(name):
    return (ROOT / "reports" / f"{name}.md").read_text(encoding="utf-8")


def findings(report):
    return dict(FINDING.findall(report.split("\n## ")[1]))


def ends(found):
    return [float(each.replace(",", "")) for each in found]


def assert_readable(report):
    assert findings(report)
    for headline, size in findings(report).items():
        assert not INTERVAL.search(headline)
        assert len(INTERVAL.findall(size)) <= 2, headline
    for paragraph in re.split(r"\n\n|\n(?=- )", report):
        assert paragraph.startswith("|") or len(INTERVAL.findall(paragraph)) <= 2, paragraph
    assert not re.search(r"match\s+points|\bworlds\b|\brollouts\b|\bnan\b", report)
    assert all(ends(each)[0] > 0 for each in CLEAR.findall(report))
    assert all(ends(each)[0] <= 0 <= ends(each)[1] for each in UNCLEAR.findall(report))


@STUDIES
def test_a_report_has_few_intervals_in_its_prose_and_they_bear_out_its_verdicts(name):
    assert_readable(committed(name))


@STUDIES
def test_each_finding_gives_its_size(name):
    assert all(INTERVAL.search(size) for size in findings(committed(name)).values())


@STUDIES
def test_a_report_explains_its_players_and_terms_before_it_uses_them(name):
    report, study = committed(name), read_seed_file(ROOT / "seeds" / f"{name}.toml")
    opening = report.partition("## Findings")[0]
    for table in study.tables.values():
        assert table.strategies[0].name == "master"
        assert all(f"{each.name} (" in opening for each in table.strategies)
    assert "95% interval" in opening
    words = " ".join(report.split())
    for term in ("final margin", "quiet lead", "live draw"):
        assert term not in words or words.partition(term)[0].endswith("**"), term


@STUDIES
def test_a_report_is_of_its_seed_file(name):
    study = read_seed_file(ROOT / "seeds" / f"{name}.toml")
    assert f"| seed | {study.seed} |\n| size | {study.size:,} |" in committed(name)


def test_the_knock_headline_tells_of_late_undercuts():
    assert "undercut" in next(iter(findings(committed("gin-knock-thresholds"))))


def test_the_verdicts_on_house_rules_are_those_of_their_printed_intervals():
    rows = re.findall(
        rf"{RANGE.pattern} \| (knock more|knock less|no clear)", committed("gin-knock-thresholds")
    )
    assert rows
    for *found, words in rows:
        low, high = ends(found)
        assert words == ("knock more" if low > 0 else "knock less" if high < 0 else "no clear")


@pytest.mark.verify
@pytest.mark.parametrize("name", [*NAMES, "gin-card", "rinjonas-card"])
def test_the_headlines_hold_on_a_second_seed_at_full_size(name, tmp_path):
    seed_file = ROOT / "seeds" / f"{name}.toml"
    seed = read_seed_file(seed_file).seed + SECOND_SEED
    studies.report(seed_file, out=tmp_path / f"{name}.md", seed=seed)
    name += "-evidence" * (name not in NAMES)
    again = (tmp_path / f"{name}.md").read_text(encoding="utf-8")
    assert set(findings(committed(name))) <= set(findings(again))
    assert_readable(again)


@pytest.mark.verify
@STUDIES
def test_a_small_study_of_other_players_and_rules_is_readable_too(name, tmp_path):
    seed_file = shutil.copytree(ROOT / "seeds", tmp_path / "seeds") / f"{name}.toml"
    keys = re.sub(r'"master"(, "expert")?', '"expert"', seed_file.read_text(encoding="utf-8"))
    keys = keys.replace('rules = "hollywood"', 'rules = "hollywood:knock_limit=10,columns=5"')
    seed_file.write_text(keys.replace('rules = "rinjonas"', 'rules = "reunion"'), encoding="utf-8")
    size = read_seed_file(seed_file).notebook.least_size
    report = studies.report(seed_file, out=tmp_path / "r.md", size=size).read_text(encoding="utf-8")
    assert_readable(report)
    assert "master" not in " ".join(map(" ".join, findings(report).items()))
