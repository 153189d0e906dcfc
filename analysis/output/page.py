"""Self-contained HTML pages, and the page of one result."""

import base64
import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

from analysis.blocks import Block, Heading, Lines, printable, value_text, with_symbols
from analysis.errors import InputError, quoted
from analysis.output import plots
from analysis.output.files import PathLike, drafting
from analysis.output.html import STYLE, as_html, escaped
from analysis.output.result import Result

SUFFIXES = (".html", ".htm")


def page(title: str, parts: Iterable[str]) -> str:
    """The title is text, and the parts are HTML."""
    from jinja2 import Template

    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template = Template(source, autoescape=True, keep_trailing_newline=True)
    return template.render(title=printable(title), style=STYLE, parts=parts)


def image(png: bytes, about: str) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img alt="{html.escape(printable(about))}" src="{source}">'


def _values(name: str, values: Mapping[str, Any]) -> Iterator[str]:
    listed = [f"{key}={value_text(value)}" for key, value in values.items()]
    if listed:
        yield f"{name}: {', '.join(listed)}"


def _in_full(facts: Mapping[str, Any]) -> Iterator[Block]:
    """A command may name a file, which its reader may not have."""
    if isinstance(facts.get("rules"), Mapping):
        rules = dict(facts["rules"])
        yield from _values(f"The {rules.pop('name')} rules", rules)
    players = {each["name"]: each for each in facts.get("strategies", ()) if isinstance(each, dict)}
    for name, each in players.items():
        yield from _values(name, each["parameters"])


def _result_page(result: Result, command: str, notes: Iterable[str]) -> str:
    blocks = result._drawn_blocks(on_a_page=True)
    title = blocks[0].text if isinstance(blocks[0], Heading) else "cardlab"
    parts, said = [as_html([Heading(title)], level=1)], list[Block]([Heading(title)])
    if verdict := getattr(result, "verdict", None):
        answer = with_symbols(verdict) if result._has_cards else verdict
        parts.append(f'<p class="answer">{escaped(answer)}</p>')
        said.append(answer)
    blocks = [block for block in blocks if block not in said]
    opening = list(takewhile(lambda block: isinstance(block, str | Lines), blocks))
    parts.append(as_html(opening))
    if hasattr(result, "plot"):
        parts.append(image(plots.picture(result), title))
    parts.append(as_html([*blocks[len(opening) :], Heading("To reproduce this")], level=2))
    parts += [f"<pre>{html.escape(printable(command))}</pre>", as_html(notes)]
    if details := as_html(_in_full(result.to_dict())):
        parts.append(f"<details><summary>Every setting</summary>{details}</details>")
    return page(title, parts)


@contextmanager
def reporting(path: PathLike, overwrite: bool) -> Iterator[Callable[..., None]]:
    """Gives `save(result, command, *notes)`. A bad path is refused first."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"a report's name must end in .html, unlike {quoted(path)}")
    with drafting(path, overwrite) as draft:

        def save(result: Result, command: str, *notes: str) -> None:
            draft.write_text(_result_page(result, command, notes), encoding="utf-8")

        yield save
