"""What every result of an experiment must do."""

import io
import json

from matplotlib.figure import Figure

from analysis.output.text import TEXT_WIDTH


def check_result(result):
    """Returns the axes that it was drawn on."""
    data, text = result.to_dict(), str(result)
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data.keys() >= {"game", "rules", "strategies", "matches", "seed", "verdict"}
    assert max(map(len, text.splitlines())) <= TEXT_WIDTH
    assert f"seed {result.seed}" in " ".join(text.split())
    assert "<table>" in result._repr_html_()
    assert not result.frame.isna().any(axis=None)
    ax = Figure().subplots()
    assert result.plot(ax) is ax
    assert ax.get_xlabel()
    ax.figure.savefig(io.BytesIO(), format="svg")
    return ax
