"""An excerpt is an output with gaps: … stands for any lines, or within a line for any text."""

import re
from difflib import SequenceMatcher

GAP = "…"
_STRETCH = 3  # lines by which a passage may have grown or shrunk


def _lines(text):
    return [line.rstrip() for line in text.splitlines()]


def _pattern(line):
    return ".+".join(map(re.escape, line.split(GAP)))


def is_excerpt(shown, output):
    parts = ["(?:.*\n)*" if line == GAP else _pattern(line) + "\n" for line in _lines(shown)]
    return bool(re.fullmatch("".join(parts), "".join(f"{line}\n" for line in _lines(output))))


def _words(lines):
    """Figures change most, so they count least."""
    return re.findall(r"\w+|\n", re.sub(r"\d[\d.,]*", "0", "\n".join(lines)))


def _place(passage, lines, starts, must_end):
    """The first and the last line, excluded, of what is most like the passage."""
    likeness = SequenceMatcher(b=_words(passage), autojunk=False)

    def fit(span):
        likeness.set_seq1(_words(lines[slice(*span)]))
        return likeness.ratio()

    sizes = range(max(1, len(passage) - _STRETCH), len(passage) + _STRETCH + 1)
    spans = {(at, len(lines) if must_end else at + size): None for at in starts for size in sizes}
    return max(spans, key=fit, default=(len(lines), len(lines)))


def refreshed(shown, output):
    """The same passages of a new output. An empty excerpt becomes the whole output."""
    if is_excerpt(shown, output):
        return shown
    old, lines = _lines(shown), _lines(output)
    passages = [_lines(each) for each in re.split(rf"(?m)^{GAP}\n", shown)]
    new, done = [], 0
    for number, passage in enumerate(passages):
        new += [GAP] * (number > 0)
        if passage or len(passages) == 1:
            starts = range(done, len(lines) if number else 1)
            start, done = _place(passage, lines, starts, number == len(passages) - 1)
            new += lines[start:done]
    gapped = [line for line in old if GAP in line and line != GAP]
    kept = (next((g for g in gapped if re.fullmatch(_pattern(g), line)), line) for line in new)
    return "".join(f"{line}\n" for line in kept)
