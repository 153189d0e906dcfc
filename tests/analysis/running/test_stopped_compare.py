"""What a compare that was stopped, or may stop itself, says would settle it."""

import re

from analysis import gin
from tests.analysis.running.kept_runs import RULES, ctrl_c_after


def advised(result):
    found = re.search(r"([\d,]+) matches would resolve", result.verdict)
    return found and int(found[1].replace(",", ""))


def compare(against, **options):
    return gin.compare("heuristic", against, rules=RULES, workers=1, **options)


def test_more_matches_are_advised_than_were_played():
    results = [compare("random", matches=20, until="decided", seed=0)]  # all of which are won
    for seed in range(8):
        with ctrl_c_after(200) as stop:
            compare("simple", matches=10**6, seed=seed)
        results += [stop.value.result, compare("simple", matches=200, until="decided", seed=seed)]
    undecided = list(filter(advised, results))
    # The hard case: one look would have settled it, and repeated looks do not.
    assert any(each.metrics["win_rate"].low > 0.5 for each in undecided if each.partial)
    assert results[0] in undecided
    assert all(advised(each) > 1.1 * each.matches for each in undecided)
