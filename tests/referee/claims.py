"""What the checks on both games' claims share. All that they are given is JSON and lists."""

import re
from statistics import fmean
from typing import NamedTuple

CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")


class Played(NamedTuple):
    """One move, and by world the cards that then fell and how it ended."""

    move: dict
    trails: list
    results: dict
    then: dict | None


def favours(claim, lead):
    """The lead is what the claim's own facts say for the advised move."""
    part = claim["accounts_for"]["mean"]
    assert part * lead > 0, f"it argues for the other move, by {lead}"
    assert claim["text"].startswith("although ") == (lead < 0)


def states(claim, name, values):
    """The figure is the mean of these values, and is said as it is."""
    figure, text = claim["figures"][name], claim["text"]
    assert abs(figure["mean"] - fmean(values)) < 1e-9, f"{name} is {fmean(values)}"
    assert figure["low"] <= figure["mean"] <= figure["high"]
    if is_certain(claim, name):
        assert len(set(values)) == 1, f"{name} is not certain"
    if not name.endswith("chance"):
        said = map(float, re.findall(r"-?\d+(?:\.\d)?\b", text))
        assert "chance" in claim["figures"] or any(abs(n - figure["mean"]) <= 0.5 for n in said)
    elif is_certain(claim, name):
        assert re.search("for certain" if figure["mean"] else "never|cannot", text)
    else:
        assert f" {min(max(round(100 * figure['mean']), 1), 99)}%" in text
    return figure["mean"]


def compares(claim, name, own, other):
    return states(claim, name, own) - states(claim, f"other_{name}", other)


def is_certain(claim, name):
    return claim["figures"][name]["low"] == claim["figures"][name]["high"]


def check_words(claim):
    """They name nothing but the data, and every whole number in it."""
    text, figures = claim["text"], claim["figures"]
    named = " ".join(
        each for part in ("cards", "names") for of in claim[part].values() for each in of
    )
    assert set(CARD.findall(text)) <= set(CARD.findall(named))
    assert not re.search("[<>{}]", text)
    for name, figure in figures.items():
        is_mark = name in ("knock", "shutout", "leads") or "trickless" in claim["kind"]
        if isinstance(figure, int) and not is_mark and (name, figure) != ("cut", 0):
            assert re.search(rf"\b{figure}\b", text), f"{name} is not said"
    sure = [n for n in figures if n.endswith("chance") and is_certain(claim, n)]
    if not (sure or claim["kind"] in ("gin_now", "sure_win", "trick_sure")):
        assert not re.search("certain|sure|never|cannot", text)


def check_event(claim, own, other, is_good):
    lead = compares(claim, "chance", *(each.results[claim["kind"]] for each in (own, other)))
    favours(claim, lead if is_good else -lead)
