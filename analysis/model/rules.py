"""A game's rules, checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from analysis.model.game import Side
from analysis.model.settings import Settings, check_changes
from simcore.records import Array, alone, copied
from simcore.stepper import Stepper

STEPPER = Side[type[Stepper]]("play move by move")


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """A game's rules. Read a field as `rules["columns"]`."""

    def __hash__(self) -> int:
        return hash(self.name)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, **self.values}

    def changed(self, changes: Mapping[str, object]) -> Self:
        checked = check_changes("rule", self.game.rule_fields, changes)
        return self.with_values(checked) if checked else self

    def numbers(self) -> dict[str, float]:
        fields = self.game.rule_fields
        return {key: fields[key].as_number(value) for key, value in self.values.items()}

    @cached_property
    def _empty_table(self) -> tuple[Array, Array]:
        table, views = self.game.engine.set_table(self.numbers(), [[]] * self.game.seats)
        return alone(table), views

    def new_table(self) -> tuple[Array, Array]:
        """An empty table with no strategies seated, as an array of one, and its views."""
        tables, views = self._empty_table
        return copied(tables), copied(views)

    def stepper(self) -> Any:
        """The game's, at such a table."""
        tables, views = self.new_table()
        return self.game[STEPPER](tables[0], views)

    def packed(self) -> Any:
        """As the record that kernels take."""
        return self.new_table()[0][0]["rules"]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return self.listing("field", self.game.rule_fields)
