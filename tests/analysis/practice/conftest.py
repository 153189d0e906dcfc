import pytest

from analysis.practice.thinker import Thinker


@pytest.fixture(autouse=True)
def tutors_go_home(monkeypatch):
    """What a test's tutors have not judged yet would slow down the tests after it."""
    jobs, later = [], Thinker.later

    def noted(thinker, steps):
        jobs.append(later(thinker, steps))
        return jobs[-1]

    monkeypatch.setattr(Thinker, "later", noted)
    yield
    for job in jobs:
        job.drop()
