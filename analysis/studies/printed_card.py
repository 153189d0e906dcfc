"""A card of rules for the table, as Markdown and as a page that prints on one sheet."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import quote

from pydantic import TypeAdapter

from analysis.blocks import Grid
from analysis.output import html, markdown

CARD = "application/vnd.cardlab.card+json"
"""The kind of the notebook's output that holds a card."""
ORDER = (
    "At each move, go down the rules of that step. A rule chooses only among the moves that the "
    "ones above it leave. Skip a rule that would leave none."
)


class Entry(NamedTuple):
    """A term, or part of an example's position, such as the face-up card."""

    label: str
    text: str


class PrintedStep(NamedTuple):
    """The words above and below a step's rules."""

    name: str
    opening: str
    closing: str


@dataclass(frozen=True)
class PrintedRule:
    step: str
    headline: str
    words: str
    gain: str
    """Empty if it is not shown to pay."""
    position: Sequence[Entry]
    moved: Sequence[str]
    answer: str


@dataclass(frozen=True)
class Back:
    """A chart, on the other side of the sheet."""

    title: str
    introduction: str
    rows: Sequence[Sequence[str]]
    """The first is the header."""
    terms: Sequence[Entry]
    footnote: str


@dataclass(frozen=True)
class PrintedCard:
    introduction: str
    unit: str
    rules: Sequence[PrintedRule]
    steps: Sequence[PrintedStep]
    terms: Sequence[Entry]
    footnote: str
    back: Back | None = None

    def numbered(self, step: PrintedStep) -> list[tuple[int, PrintedRule]]:
        return [(at, rule) for at, rule in enumerate(self.rules, 1) if rule.step == step.name]

    def stored(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def restored(cls, stored: str) -> Self:
        return TypeAdapter(cls).validate_json(stored)

    def as_html(self, title: str, evidence: str) -> str:
        """`evidence` is the name of that file, if there is one."""
        from jinja2 import Environment
        from markupsafe import Markup

        pages = Environment(autoescape=True, keep_trailing_newline=True, trim_blocks=True)
        pages.filters["words"] = lambda text: Markup(html.escaped(text))
        source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
        return pages.from_string(source).render(
            title=title, card=self, order=ORDER, evidence=evidence, link=quote(evidence)
        )

    def as_markdown(self, title: str, evidence: str, page: str) -> str:
        """`evidence` and `page` are the names of the files beside it."""
        text, link = markdown.escaped, quote(evidence)
        passages = [
            f"# {text(title)}",
            f"{text(self.introduction)} {ORDER} [Print it on one sheet]({quote(page)}).",
            "\n".join(f"- **{text(term)}:** {text(words)}" for term, words in self.terms),
        ]
        for step in self.steps:
            passages += [f"## {text(step.name)}", text(step.opening)]
            for number, rule in self.numbered(step):
                shown = [f"{text(label)}: {text(cards)}" for label, cards in rule.position]
                gain = f"Gains about {rule.gain} {self.unit}" if rule.gain else "Not shown to pay"
                passages += [
                    f"### {number}. {text(rule.headline)}",
                    text(rule.words),
                    "> " + "\\\n> ".join([*shown, f"**{text(rule.answer)}**"]),
                    f"{text(gain)} ([evidence]({link}#rule-{number})).",
                ]
            passages.append(f"**{text(step.closing)}**")
        passages.append(f"{text(self.footnote)} [See how it was tested]({link}).")
        if back := self.back:
            header, *rows = back.rows
            passages += [
                f"## {text(back.title)}",
                text(back.introduction),
                markdown.as_markdown([Grid(header, rows)]).strip(),
                "\n".join(f"- **{text(term)}:** {text(words)}" for term, words in back.terms),
                text(back.footnote),
            ]
        return "\n\n".join(filter(None, passages)) + "\n"
