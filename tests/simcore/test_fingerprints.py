"""Each built-in or stored strategy plays the same moves as ever, so published seeds still hold.

That goes for any processor. Strategies that use floats only add, multiply and divide them, in a
fixed order and with no fused operations, and IEEE 754 fixes each such result to the last bit.
"""

import hashlib
import json

import pytest

from analysis import gin, rinjonas
from simcore.gin.strategies import STRATEGIES as GIN_STRATEGIES
from simcore.rinjonas.strategies import STRATEGIES as RINJONAS_STRATEGIES
from tests import ROOT

GIN_RULES = ("max_hands=20", "oklahoma:last_discard_knock=true,max_hands=20")
RINJONAS_RULES = ("rinjonas", "reunion:ten_low=true,at_most_one_ten=true")
TRAINED = ROOT / "tests/released/format-2"
GIN = {
    "random": "a3d0806c42f1deec",
    "simple": "5b2a6f84eb3c8bb9",
    "heuristic": "293f1f405b9ace03",
    "lookahead": "b79eb92d75535d0f",
    "expert": "3eef21461e66e1b7",
    "master": "876b9a93ebeb006b",
    str(TRAINED / "gin-master.toml"): "ec4332f702e127f3",
}
RINJONAS = {
    "random": "9d8cbd9960f9e03c",
    "simple": "b12fb8dbb73fdfda",
    "heuristic": "d242fbda89772545",
    "expert": "7a494f7d27ece1da",
    "master": "b690336ac0e5edc1",
    str(TRAINED / "rinjonas-master.toml"): "3f3cac4df751710f",
}


def fingerprint(game, players, rule_sets, matches, deals, keys):
    played = [
        [deal[key] for key in ("dealer", "points", *keys)]
        for rules in rule_sets
        for match in range(matches)
        for deal in game.replay(*players, rules=rules, seed=1, match=match).to_dict()[deals]
    ]
    return hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", GIN | GIN_STRATEGIES)
def test_gin(name):
    keys = ("cards", "upcard", "moves")
    assert fingerprint(gin, [gin.strategy(name)] * 2, GIN_RULES, 10, "hands", keys) == GIN[name]


@pytest.mark.parametrize("name", RINJONAS | RINJONAS_STRATEGIES)
def test_rinjonas(name):
    keys = ("hands", "discards", "plays")
    assert (
        fingerprint(rinjonas, [rinjonas.strategy(name)] * 3, RINJONAS_RULES, 50, "deals", keys)
        == RINJONAS[name]
    )
