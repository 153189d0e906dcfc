"""The parts of "For your club" that are the same in both games. Each returns its findings."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from analysis.model.estimate import Estimate
from analysis.studies.estimates import listed, text, verdict
from analysis.studies.prose import table

_TITLES = {
    "net": "mean net",
    "loses": "losing evenings",
    "bad": "a bad evening",
    "good": "a good evening",
    "deepest_hole": "deepest hole",
}
_TOLD = {"turns": ("length of a match", "turns"), "skill": ("reward of skill", "")}
_STYLES = dict(zip(_TITLES.values(), ("+", "%", "+", "+", ""), strict=True))


def evenings(players: Mapping[str, Any]) -> tuple[Any, dict[str, str]]:
    """A table of `evening`'s players, by label, with its styles."""
    rows = {
        label: {title: getattr(player, name) for name, title in _TITLES.items()}
        | {"evenings to lead": f"{lead.mean:,}" if (lead := player.evenings_to_lead) else ""}
        for label, player in players.items()
    }
    return pd.DataFrame(rows).T.rename_axis("player"), _STYLES


def evening_finding(player: Any, against: str, unit: str) -> dict[str, str]:
    side = verdict(
        player.net, "comes out ahead", "comes out behind", "is not clearly ahead or behind"
    )
    lead = player.evenings_to_lead
    needs = f" It takes about {lead.mean:,} evenings to be ahead 19 times in 20." if lead else ""
    return {
        f"{against}, {player.name} {side}.": (
            f"It nets {text(player.net, '+', unit=unit)} an evening, and loses "
            f"{text(player.loses, '%')} of evenings.{needs}"
        )
    }


def house_rules(
    compared: Any, changes: Iterable[str], unit: str, told: Iterable[str] = ("turns", "skill")
) -> dict[str, str]:
    """Shows a result of `compare_rules`, whose rules are these `changes`: the club's own first."""
    rows = dict(zip(changes, compared.to_dict()["compared"], strict=True))
    titles = {"turns": "turns a match", "swing": f"swing, {unit}", "skill": "skill"}
    figures = {
        name: {title: Estimate(**row[key]) for key, title in titles.items()}
        for name, row in rows.items()
    }
    table(pd.DataFrame(figures).T.rename_axis("rules"))
    findings, (_, *others) = {}, rows
    for key in told:
        word, title = _TOLD[key]
        gaps = {name: Estimate(**rows[name]["less_first"][key]) for name in others}
        most = max(gaps, key=lambda name: abs(gaps[name].mean))
        clear = [name for name, gap in gaps.items() if gap.side_of(0)]
        size = f"With {most}, the {word} changes by {text(gaps[most], '+', unit=title)}."
        if clear:
            findings[f"A house rule changes the {word}."] = (
                f"{size} The change is clear with {listed(clear)}."
            )
        else:
            findings[f"No house rule is shown to change the {word}."] = size
    return findings
