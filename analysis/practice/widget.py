"""The table in a notebook's cell. The kernel's own channel carries its messages."""

from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from analysis.practice import page_files
from analysis.practice.table import PracticeTable


def table_widget(table: PracticeTable) -> AnyWidget:
    class TableWidget(AnyWidget):
        _esm, _css = page_files.loader(), page_files.style()
        page = Dict(page_files.for_loader(table.game)).tag(sync=True)

        def __repr__(self) -> str:
            return f"A table of {table.game}."

    def answer(widget: AnyWidget, asked: Any, _buffers: Any) -> None:
        reply = {"error": "the table has failed; the kernel's log says how"}
        try:
            reply = table.answer(asked["text"])
        finally:
            widget.send({"id": asked["id"], "reply": reply})

    widget = TableWidget()
    widget.on_msg(answer)
    return widget
