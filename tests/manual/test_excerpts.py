import pytest

from tests.manual.excerpts import is_excerpt, refreshed
from tests.manual.refresh import refresh

OUTPUT = "A title\n\nmove  gap\n7H    -12\nKD    -30\n\n7H is better by 18.\nSeed 1.\n"


@pytest.mark.parametrize(
    ("shown", "is_true"),
    [
        (OUTPUT, True),
        ("A title\n…\n7H is better by 18.\n…\n", True),
        ("…\n7H is better by ….\nSeed 1.\n", True),
        ("…\n7H is better by 19.\n…\n", False),
        ("…\n7H is better\n…\n", False),
        ("A title\n", False),
        ("Seed 1.\n", False),
        ("…\n7H    -12\n7H is better by 18.\n…\n", False),
        ("…\nKD    -30\n…\n7H    -12\n…\n", False),
        ("", False),
    ],
)
def test_an_excerpt_leaves_out_only_what_it_marks(shown, is_true):
    assert is_excerpt(shown, OUTPUT) == is_true


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", OUTPUT),
        ("Another title\n…\n8H is better by 5.\n…\n", "A title\n…\n7H is better by 18.\n…\n"),
        (
            "A title\n\nmove  gap\nKD    -3\n\n7H is better by 5.\n…\n",
            OUTPUT.replace("Seed 1.", "…"),
        ),
        ("…\n7H is better by ….\nSeed 2.\n", "…\n7H is better by ….\nSeed 1.\n"),
    ],
)
def test_refreshing_keeps_the_passages_and_the_gaps(old, new):
    assert refreshed(old, OUTPUT) == new
    assert is_excerpt(new, OUTPUT)


def test_refreshing_a_page_changes_only_its_outputs(tmp_path):
    page = tmp_path / "page.md"
    form = (
        "# Two\n\n```python\nprint(6 * 7)\n```\n\n```text\n{}\n```\n\nAnd 41:\n\n"
        "```sh\ncardlab gin sheet Ana:60 Ana:45 Bo:20 Bo:10 Ana:60 Ana:50\n```\n\n"
        "```text\n…\nAna wins, {} to 115: Bo pays Ana for 755 points.\n```\n"
    )
    page.write_text(form.format(41, 999), encoding="utf-8")
    assert refresh(page)
    assert page.read_text("utf-8") == form.format(42, 870)
    assert not refresh(page)
