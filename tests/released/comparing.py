"""Whether today's result holds all that an earlier one said. It may say more."""

import json

import pytest


def assert_holds(now, then):
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == pytest.approx(then)


def assert_rows_hold(frame, then):
    text = frame[then["columns"]].to_json(orient="split", index=False, double_precision=12)
    assert_holds(json.loads(text), then)


def assert_same_shape(now, then):
    """For a result whose figures were corrected. Its lists may have other lengths."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_same_shape(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=False):
            assert_same_shape(*pair)
    elif None not in (now, then):
        assert type(now) is type(then)
