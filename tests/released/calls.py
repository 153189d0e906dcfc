"""A small seeded call of every verb in both games, with every choice of opponent spelled out."""

from pathlib import Path

from analysis import gin, rinjonas

FILES = Path(__file__).parent / "format-1"
SHORT = {"rules": "eaai:target=30", "seed": 5}
WON = SHORT | {"metric": "win_rate"}
JUDGE = {"rollouts": "simple", "against": "simple", "worlds": 12, "seed": 5}
ELEVEN = "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D"
TEN = "JH AH 9H 7H AS TS 8S TC 7C KD"
THREE = "heuristic", "simple", "random"

CALLS = {
    "gin advise": lambda: gin.advise(ELEVEN, turn=3, metric="hand_points", **JUDGE),
    "gin check": lambda: gin.check("simple", matches=4, **SHORT),
    "gin compare": lambda: gin.compare("expert", "lookahead", matches=100, **WON),
    "gin decide": lambda: gin.decide("expert", ELEVEN, they_took="5S", seed=5),
    "gin decisions": lambda: gin.decisions("draw", positions=2, **JUDGE),
    "gin hand": lambda: gin.hand(
        "7H 8H 9H KS KC KD 2C 3C 4C 6S", against="5H 6H QS QC QD 9C TC JC AD 3D"
    ),
    "gin replay": lambda: gin.replay("heuristic", "simple", match=3, **SHORT),
    "gin review": lambda: gin.review(FILES / "records/gin-1.txt", metric="hand_points", **JUDGE),
    "gin rules": lambda: gin.rules(FILES / "house.toml"),
    "gin sheet": lambda: gin.sheet("Ana:37 Bo:16", expect=True, matches=50, seed=5),
    "gin simulate": lambda: gin.simulate("heuristic", "simple", hands=3, **SHORT),
    "gin strategies": lambda: gin.strategies("simple", "lookahead"),
    "gin strategy": lambda: gin.strategy(FILES / "tuned.toml"),
    "gin sweep": lambda: gin.sweep("heuristic", "knock_at=2,8", matches=100, **WON),
    "gin tournament": lambda: gin.tournament(*THREE, matches=60, **WON),
    "rinjonas advise": lambda: rinjonas.advise(TEN, turned="QH", **JUDGE),
    "rinjonas check": lambda: rinjonas.check("simple", matches=4, seed=5),
    "rinjonas compare": lambda: rinjonas.compare("expert", "simple", matches=120, seed=5),
    "rinjonas decide": lambda: rinjonas.decide("expert", TEN, turned="QH", seed=5),
    "rinjonas decisions": lambda: rinjonas.decisions("follow", positions=2, **JUDGE),
    "rinjonas hand": lambda: rinjonas.hand(TEN, turned="QH", led="JD"),
    "rinjonas replay": lambda: rinjonas.replay(*THREE, match=3, seed=5),
    "rinjonas review": lambda: rinjonas.review(FILES / "records/rinjonas-1.json", **JUDGE),
    "rinjonas rules": lambda: rinjonas.rules("reunion", ten_low=True),
    "rinjonas sheet": lambda: rinjonas.sheet(
        "Ana:70:0:5 Bo:50:1:-5 Cy:30", expect=True, matches=50, seed=5
    ),
    "rinjonas simulate": lambda: rinjonas.simulate(*THREE, deals=3, seed=5),
    "rinjonas strategies": lambda: rinjonas.strategies("simple", "search"),
    "rinjonas strategy": lambda: rinjonas.strategy("search", budget=50),
    "rinjonas sweep": lambda: rinjonas.sweep(
        "simple", "bower_fine=0,5", against="random", matches=60, seed=5
    ),
    "rinjonas tournament": lambda: rinjonas.tournament(*THREE, matches=60, seed=5),
}
