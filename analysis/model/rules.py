"""A game's rules, checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from analysis.model.settings import Settings, check_changes
from analysis.output.settings_table import SettingsTable


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """A game's rules. Read a field as `rules["columns"]`."""

    def __hash__(self) -> int:
        return hash(self.name)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, **self.values}

    def changed(self, changes: Mapping[str, object]) -> Self:
        return self.with_values(check_changes("rule", self.game.rule_fields, changes))

    def numbers(self) -> dict[str, float]:
        fields = self.game.rule_fields
        return {key: fields[key].as_number(value) for key, value in self.values.items()}

    def stepper(self) -> Any:
        """The game's, at an empty table with no strategies seated."""
        return self.game.stepper(
            *self.game.engine.set_table(self.numbers(), [[]] * self.game.seats)
        )

    def packed(self) -> Any:
        """As the record that kernels take."""
        return self.stepper().table["rules"]

    def table(self) -> SettingsTable:
        presets = f"Presets: {', '.join(self.game.presets)}. Change fields as NAME:field=value,..."
        rows = self._rows("field", self.game.rule_fields)
        return SettingsTable(f"{self.game.title}: {self.name} rules", [], rows, [presets])
