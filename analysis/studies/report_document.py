"""An executed notebook as a report: its words and pictures, without code, findings first."""

import base64
import html
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from markdown_it import MarkdownIt

from analysis.blocks import Block, Grid, Heading
from analysis.output import markdown
from analysis.output.html import STYLE, as_html, escaped
from analysis.output.page import image, page
from analysis.studies.printed_card import CARD, PrintedCard
from analysis.studies.seed_file import SeedFile

FINDINGS = {"cardlab": "findings"}
"""The metadata of the output that opens the report."""
_HIDDEN = "notebook-only"
_TITLE = re.compile(r"\A\s*# (.*)")
_SECTION = re.compile(r"^##+ (.*)", re.MULTILINE)
_RULE = re.compile(r"<h3>Rule (\d+)</h3>")
_PALETTE_COLOURS = 256


class Passage(NamedTuple):
    markdown: str
    html: str


class Picture(NamedTuple):
    png: bytes
    about: str


def _written(source: str) -> Passage:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.add_render_rule("text", lambda _, tokens, at, *__: escaped(tokens[at].content))
    # A card links to these headings, by the anchors that a Markdown viewer gives them.
    anchored = _RULE.sub(r'<h3 id="rule-\1">Rule \1</h3>', parser.render(source))
    return Passage(source.strip(), anchored)


def _of_blocks(blocks: Sequence[Block], level: int) -> Passage:
    return Passage(markdown.as_markdown(blocks, level), as_html(blocks, level))


def _verbatim(text: str) -> Passage:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Passage(f"{fence}text\n{text.rstrip()}\n{fence}", f"<pre>{html.escape(text)}</pre>")


def _small(png: bytes) -> bytes:
    """A palette makes a plot a third of the size."""
    from PIL import Image

    file, picture = io.BytesIO(), Image.open(io.BytesIO(png)).convert("RGB")
    # Median cut keeps the colours of large areas, such as bands, true.
    picture.quantize(_PALETTE_COLOURS, Image.Quantize.MEDIANCUT).save(file, "png", optimize=True)
    return file.getvalue()


def _shown(output: Mapping[str, Any], about: str, beside_picture: bool) -> Passage | Picture | None:
    data = output.get("data", {})
    if CARD in data:
        return None
    if output.get("name") == "stdout":
        return _verbatim(output["text"])
    if "image/png" in data:
        return Picture(_small(base64.b64decode(data["image/png"])), about)
    plain = data.get("text/plain", "")
    if not data.keys() & {"text/html", "text/markdown"}:
        # Beside a picture, a cell's value is only matplotlib's name for what was drawn.
        return _verbatim(plain) if plain and not beside_picture else None
    source = data.get("text/markdown") or _verbatim(plain).markdown
    return Passage(source, data.get("text/html", "").replace(STYLE, "") or _written(source).html)


def _settings(study: SeedFile, command: str) -> Iterator[Passage]:
    rows: list[tuple[str, object]] = [("seed", study.seed), ("size", f"{study.size:,}")]
    for rules, strategies in study.tables.values():
        rows.append((f"{rules.game} rules", rules.name))
        rows.append((f"{rules.game} strategies", ", ".join(each.name for each in strategies)))
    made = f"Every number above was computed by the notebook {study.notebook.path.name}, with:"
    yield _of_blocks([Heading("Settings"), Grid(("setting", "value"), rows), made], 2)
    yield _verbatim(command)


@dataclass(frozen=True)
class Document:
    title: str
    parts: Sequence[Passage | Picture]

    def as_html(self) -> str:
        parts = (each.html if isinstance(each, Passage) else image(*each) for each in self.parts)
        return page(self.title, [as_html([Heading(self.title)], 1), *parts])

    def as_markdown(self, folder: str) -> tuple[str, dict[str, bytes]]:
        """The text, and by name the pictures that it expects in this folder."""
        passages, pictures = [f"# {markdown.escaped(self.title)}"], dict[str, bytes]()
        for part in self.parts:
            if isinstance(part, Passage):
                passages.append(part.markdown)
            else:
                name = f"figure-{len(pictures) + 1}.png"
                pictures[name] = part.png
                passages.append(f"![{markdown.escaped(part.about)}]({quote(folder)}/{name})")
        return "\n\n".join(filter(None, passages)) + "\n", pictures


def card_in(notebook: Any) -> PrintedCard | None:
    """The last card that an executed notebook showed."""
    shown = [each.get("data", {}) for cell in notebook.cells for each in cell.get("outputs", ())]
    stored = [data[CARD]["card"] for data in shown if CARD in data]
    return PrintedCard.restored(stored[-1]) if stored else None


def compose(study: SeedFile, notebook: Any, command: str) -> Document:
    """The first cell gives the title and the introduction, and the findings follow it."""
    cells = [cell for cell in notebook.cells if _HIDDEN not in cell.metadata.get("tags", ())]
    opening: list[Passage | Picture] = []
    body: list[Passage | Picture] = []
    title = about = study.notebook.path.stem
    if cells and cells[0].cell_type == "markdown" and (found := _TITLE.match(cells[0].source)):
        title = found[1].strip()
        opening.append(_written(cells.pop(0).source[found.end() :]))
    for cell in cells:
        if cell.cell_type == "markdown":
            body.append(_written(cell.source))
            about = [about, *_SECTION.findall(cell.source)][-1]
        outputs = cell.get("outputs", ())
        draws = any("image/png" in output.get("data", {}) for output in outputs)
        for output in outputs:
            if part := _shown(output, about, draws):
                (opening if output.get("metadata") == FINDINGS else body).append(part)
    return Document(study.title or title, [*opening, *body, *_settings(study, command)])
