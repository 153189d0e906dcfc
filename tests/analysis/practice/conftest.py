import threading

import pytest

from analysis.practice.background import Background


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
