"""A habit: a situation, and what to do in it. Each game lists what `leaks` may make one of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.advice.situations import Condition, Phrase
from analysis.model.game import Side
from analysis.running.kernel_call import SeatedKernel


class Remedy(NamedTuple):
    """What to do, in words and as a strategy says it."""

    words: str
    move: str
    among: str = ""
    """The `cards` that the move is chosen from. Where there is none, the habit does not apply."""
    instead_of: Condition | None = None
    """Of the usual move, wherever this one differs."""


@dataclass(frozen=True, eq=False)
class Decision:
    """One of the engine's."""

    name: str
    kinds: Sequence[str]
    """Its kinds, as `decisions` names them: the commonest first."""
    function: str
    """A name for the function that replaces it."""
    subject: str
    """A line that sets the `card` or the `pair` that the terms speak of. `usual` is the base's."""
    phrases: Mapping[str, Phrase]
    """The terms that tell its situations apart. Of two as good, the first is taken."""
    remedies: Sequence[Remedy]


@dataclass(frozen=True)
class Habit:
    decision: Decision
    remedy: Remedy
    situations: tuple[tuple[Condition, ...], ...]
    """It applies in any of them."""

    @property
    def situation(self) -> str:
        phrases = self.decision.phrases
        each = (" and ".join(of.words(phrases[of.term]) for of in own) for own in self.situations)
        return ", or when ".join(each) or "always"

    @property
    def words(self) -> str:
        if not any(self.situations):
            return f"Always {self.remedy.words}"
        return f"When {self.situation}, {self.remedy.words}"

    def query(self, *also: Condition) -> str | None:
        each = [" and ".join(of.query() for of in [*own, *also]) for own in self.situations]
        return " or ".join(each) or None

    @property
    def where(self) -> str | None:
        return self.query(*filter(None, [self.remedy.instead_of]))


def merged(gains: Mapping[Habit, float]) -> dict[Habit, float]:
    """One remedy in two situations is one habit, with both gains. Three would not be remembered."""
    found: list[tuple[Habit, float]] = []
    for habit, gain in gains.items():
        for place, (earlier, earlier_gain) in enumerate(found):
            if earlier.remedy == habit.remedy and not earlier.situations[1:]:
                (one,), (other,) = earlier.situations, habit.situations
                wider = [own for own, rest in ((one, other), (other, one)) if {*own} <= {*rest}]
                both = replace(earlier, situations=(*wider[:1],) or (one, other))
                found[place] = both, earlier_gain + gain
                break
        else:
            found.append((habit, gain))
    return dict(found)


class Repertoire(NamedTuple):
    decisions: Sequence[Decision]
    try_moves: SeatedKernel
    matches: int
    """For each of `positions`, how many show what a habit gains."""


HABITS = Side[Repertoire]("habits")
