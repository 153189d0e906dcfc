import pytest


@pytest.fixture
def read(tmp_path):
    """Scores a sheet in which a slash ends a line."""

    def scored(game, content, **options):
        path = tmp_path / "evening"
        is_text = isinstance(content, str)
        path.write_bytes(content.replace("/", "\n").encode() if is_text else content)
        return game.sheet(path, **options).to_dict()

    return scored
