import threading

import pytest

from analysis.gin.game import GIN
from analysis.practice.background import Background
from tests.analysis.practice.player import GIN_IN_HAND, Player
from tests.analysis.practice.tab import Tab


@pytest.fixture(autouse=True)
def tutors_go_home(monkeypatch):
    """What a test's tutors have not judged yet would slow down the tests after it."""
    jobs, later = [], Background.later

    def noted(background, steps):
        jobs.append(job := later(background, steps))
        return job  # another thread may have added one since

    monkeypatch.setattr(Background, "later", noted)
    yield
    for job in jobs:
        job.drop()
    for thread in threading.enumerate():  # or the step under way would run beside the next test
        if thread.name == "cardlab tutor":
            thread.join(30)


@pytest.fixture
def in_a_notebook(monkeypatch):
    for sign in ("_is_in_a_kernel", "_shows_widgets"):
        monkeypatch.setattr(f"analysis.practice.play.{sign}", lambda: True)


@pytest.fixture
def new_tab(browser):
    tabs = []

    def new_tab(**device):
        tabs.append(Tab(browser.new_context(**device).new_page()))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.context.close()
        assert tab.errors == []


@pytest.fixture
def pupil(tmp_path):
    return Player(GIN, tmp_path, start=GIN_IN_HAND, tutor=True, limit=20)
