"""`make manual`: makes the reference, and rewrites the outputs on all pages or those named."""

import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.manual.excerpts import refreshed
from tests.manual.pages import PAGES, examples
from tests.manual.reference import MAKERS, made
from tests.manual.running import run_commands, run_python


def refresh(path):
    """Whether the page changed."""
    old = text = path.read_text("utf-8")
    page_examples, outputs = examples(path), {}
    for runner, is_python in ((run_commands, False), (run_python, True)):
        own = [each for each in page_examples if each.is_program == is_python]
        if any(each.shown is not None for each in own):
            with TemporaryDirectory() as folder, chdir(folder):
                outputs |= dict(runner(own))
    # From the end, so that the spans still to come stay where they are.
    for example in reversed(page_examples):
        if example.shown is not None:
            start, stop = example.span
            text = text[:start] + refreshed(example.shown, outputs[example]) + text[stop:]
    if text != old:
        path.write_text(text, encoding="utf-8")
    return text != old


if __name__ == "__main__":
    for path, text in map(made, MAKERS):
        path.write_text(text, encoding="utf-8")
    for page in [Path(each).resolve() for each in sys.argv[1:]] or PAGES:
        if refresh(page):
            print(f"Rewrote {page.name}. Read it: the text around an output may quote its figures.")
