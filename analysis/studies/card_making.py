"""From a strategy's tips and their measured gains to its printed card."""

import html
from collections.abc import Iterator, Mapping
from contextlib import suppress

from IPython.display import display as show

from analysis.agents.decide import decide
from analysis.blocks import with_symbols
from analysis.errors import InputError, StrategyError, blaming, quoted
from analysis.model.estimate import Estimate
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.cards import read_cards
from analysis.rinjonas.model.cards import SUIT_WORDS
from analysis.studies.printed_card import CARD, Entry, PrintedCard, PrintedRule, PrintedStep
from analysis.studies.prose import cards
from analysis.studies.seed_file import LineUp
from analysis.studies.study import Study
from analysis.studies.tips import Example, Step, steps_of, tips_of

_LABELS = {
    ("gin", "upcard"): "face up",
    ("gin", "discards"): "in the pile",
    ("rinjonas", "discards"): "laid aside",
}
_FRAME = '<iframe sandbox style="width:100%;height:290mm;border:0" srcdoc="{}"></iframe>'


def card_table(study: Study) -> LineUp:
    """The rules and strategies of a card's seed file, whichever its game."""
    with suppress(InputError):
        return study.gin
    return study.rinjonas


def round_gain(gain: Estimate) -> str:
    """A number to remember: in ones, fives or tens. Empty unless the gain is clear."""
    if gain.side_of(0) <= 0:
        return ""
    if gain.mean < 1:
        return f"{gain.mean:.1g}"
    step = 1 if gain.mean < 10 else 5 if gain.mean < 50 else 10
    return f"{round(gain.mean / step) * step:,}"


def _position(player: Strategy, example: Example) -> Iterator[Entry]:
    for key, value in example.known.items():
        label = _LABELS.get((player.game.name, key), key.replace("_", " "))
        if key == "turned":
            yield Entry("trumps", SUIT_WORDS[read_cards(str(value))[0][-1]])
        elif key == "played":
            played = read_cards(str(value))
            done = len(played) - len(played) % player.game.seats
            parts = {"played": played[:done], "this trick": played[done:]}
            yield from (Entry(name, cards(each)) for name, each in parts.items() if each)
        else:
            yield Entry(label, with_symbols(value))
    yield Entry("you hold", cards(example.cards))


def _printed_rule(player: Strategy, rules: Rules, name: str, gain: Estimate) -> PrintedRule:
    tip = tips_of(player)[name]
    example = tip.example
    with blaming(f"the example of {name}"):
        made = decide(player.game, player, example.cards, rules=rules, seed=0, **example.known)
    if made.move != example.move:
        raise StrategyError(
            f"the example of {name} says {quoted(example.move)}, but the move of "
            f"{quoted(player.name)} is {quoted(made.move)}"
        )
    return PrintedRule(
        tip.step.name,
        with_symbols(tip.headline),
        with_symbols(tip.help),
        round_gain(gain),
        list(_position(player, example)),
        list(map(with_symbols, made.cards)),
        with_symbols(f"{made.move[0].upper()}{made.move[1:]}. {example.why}"),
    )


def _printed_step(step: Step, has_rules: bool) -> PrintedStep:
    words = (
        f"Finally, {step.otherwise}"
        if has_rules
        else step.otherwise[:1].upper() + step.otherwise[1:]
    )
    unless = f"Skip to “Finally” if {step.unless}." if step.unless and has_rules else ""
    return PrintedStep(step.name, with_symbols(unless), with_symbols(words))


def printed_card(
    table: LineUp, gains: Mapping[str, Estimate], unit: str, introduction: str, footnote: str
) -> PrintedCard:
    """The card of the table's first strategy.

    An example that is not the strategy's move is refused.
    """
    player = table.strategies[0]
    steps, tips = steps_of(player), tips_of(player)
    return PrintedCard(
        introduction,
        unit,
        [_printed_rule(player, table.rules, name, gains[name]) for name in tips],
        [_printed_step(step, step in {tip.step for tip in tips.values()}) for step in steps],
        [Entry(term, with_symbols(words)) for step in steps for term, words in step.terms.items()],
        footnote,
    )


def show_card(card: PrintedCard) -> None:
    """Show it in a notebook, where a frame keeps its style apart. A report writes it to files."""
    page = _FRAME.format(html.escape(card.as_html("The card", "")))
    show({"text/html": page, CARD: {"card": card.stored()}}, raw=True)
