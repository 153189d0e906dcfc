"""The manual's page for students does what it promises."""

import re

import pytest

from tests import ROOT


@pytest.mark.verify
def test_the_agent_beats_simple():
    page, scope = (ROOT / "docs" / "tasks/first-agent.md").read_text("utf-8"), {}
    exec("\n".join(re.findall(r"```py\n(.*?)```", page, re.S)), scope)
    assert scope["result"].metrics["cents"].low > 0
