import itertools

import pytest

from analysis import gin
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.reading.record_files import read_records


@pytest.fixture
def folder(tmp_path):
    for name, match in (("b.TXT", 1), ("a.json", 0)):
        gin.replay("simple", "simple", rules="eaai", seed=1, match=match, out=tmp_path / name)
    for name in ("notes.md", "._a.json"):
        (tmp_path / name).write_text("no record")
    return tmp_path


def test_records_come_in_the_order_given_and_a_folders_by_name(folder):
    replay = gin.replay("simple", "simple", seed=1, match=2)
    read = read_records(GIN, [replay, [folder], str(folder / "a.json"), replay.to_dict()])
    assert [(label, record.data["match"]) for label, record in read] == [
        ("record 0", 2),
        (str(folder / "a.json"), 0),
        (str(folder / "b.TXT"), 1),
        ("record 4", 2),
    ]


def test_a_refusal_names_the_record_at_fault(folder):
    with pytest.raises(InputError, match=r"^record 2: "):
        read_records(GIN, [folder, {"format": 1}])
    (folder / "c.txt").write_text("nonsense\n")
    with pytest.raises(InputError, match=r"c\.txt"):
        read_records(GIN, folder)


def test_none_and_too_many_are_refused(tmp_path):
    for sources, cause in (
        ([], "name a record"),
        (tmp_path, "has no .json or .txt file"),
        (itertools.repeat("missing.txt"), "limit of 10,000"),
        (7, "not int"),
    ):
        with pytest.raises(InputError, match=cause):
            read_records(GIN, sources)
