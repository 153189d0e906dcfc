"""Whatever a result shows without an underscore is kept for good, so the manual must name it."""

import pkgutil
import re
from importlib import import_module

import analysis
from analysis.output.result import Result
from tests import ROOT

MANUAL = ROOT / "docs" / "reference/results.md"


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def test_results_have_no_attribute_that_the_manual_leaves_out():
    for module in pkgutil.walk_packages(analysis.__path__, "analysis."):
        if module.name != "analysis.__main__":
            import_module(module.name)
    named = set(re.findall(r"`\.?(\w+)[`(]", MANUAL.read_text(encoding="utf-8")))
    shown = {
        (kind.__name__, name)
        for kind in descendants(Result)
        for name in (*dir(kind), *getattr(kind, "__dataclass_fields__", ()))
        if kind.__module__.startswith("analysis.") and not name.startswith("_")
    }
    assert ("Comparison", "metrics") in shown
    assert {(kind, name) for kind, name in shown if name not in named} == set()
