"""How a set of rules differs from the preset that it goes back to."""

from collections.abc import Mapping
from dataclasses import replace

from analysis.blocks import value_text
from analysis.model.rules import Rules
from analysis.model.settings import check_value
from analysis.practice.board import Json
from analysis.reading.rules import read_rules
from simcore.parameters import Value


def _from_preset(rules: Rules) -> Rules:
    """The same rules, with each change named once. Those of a file go back to the default."""
    stem = rules.name.partition(":")[0]
    preset = read_rules(rules.game, stem if stem in rules.game.presets else None)
    changes = {key: value for key, value in rules.values.items() if value != preset[key]}
    return replace(preset, stem=stem).with_values(changes)


def changed_in_a_form(rules: Rules, entered: Mapping[str, object]) -> Rules:
    """A refusal calls a field what the form calls it."""
    fields = rules.game.rule_fields
    for key in fields.keys() & entered.keys():
        check_value(f"“{fields[key].help.rstrip('.')}”", fields[key], entered[key])
    return _from_preset(rules.changed(entered)) if entered else rules


def _said(meaning: str, value: Value) -> str:
    if value is True:
        return meaning
    return f"Not so: {meaning}" if value is False else f"{meaning[:-1]}: {value_text(value)}."


def rules_in_words(rules: Rules) -> Json:
    """A short `title`, the `changes` as sentences, and the `name` that all such rules share."""
    plain = _from_preset(rules)
    changes = [_said(rules.game.rule_fields[k].help, value) for k, value in plain.changes.items()]
    is_preset = plain.stem in rules.game.presets
    title = f"{plain.stem} rules" + ", changed" * bool(changes and is_preset)
    return {"name": plain.name, "title": title, "changes": changes}
