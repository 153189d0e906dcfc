"""Packing work for a cluster's workers, which have cardlab but none of the user's code."""

import io
import pickle
import sys
import threading
from dataclasses import fields
from functools import lru_cache, partial
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from analysis.errors import InputError
from analysis.model.game import Game
from analysis.model.games import game_named
from analysis.model.strategy import BuiltInDecider
from analysis.reading.built_ins import built_in, built_in_names
from analysis.reading.whose_code import is_users
from analysis.running.seating import Seating
from analysis.running.user_code import UserDecider
from simcore.networks import Network, shipped

_DECIDERS_KEPT = 256
_PACKING = threading.RLock()


def _built_in_deciders(game: Game) -> list[Any]:
    names = built_in_names(game, imitators=True)
    return [decider for name in names for decider in built_in(game, name).deciders]


def _built_in_decider(game: Game, place: int) -> Any:
    return _built_in_deciders(game)[place]


@lru_cache(_DECIDERS_KEPT)
def _users_decider(parcel: bytes) -> Any:
    """Kept by its contents, so that a worker compiles it once however many plans bring it."""
    return pickle.loads(parcel)()


def _remade(thing: Any) -> partial[Any]:
    """A dataclass without what it has compiled."""
    kind: Any = type(thing)
    return partial(kind, *(getattr(thing, each.name) for each in fields(thing) if each.init))


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.copied: list[ModuleType] = []

    def reducer_override(self, thing: Any) -> Any:
        match thing:
            case Game():
                return game_named, (thing.name,)
            case BuiltInDecider() | UserDecider() if not thing.own:
                return _built_in_decider, (thing.game, _built_in_deciders(thing.game).index(thing))
            case UserDecider():
                return _users_decider, (pack(_remade(thing)),)
            case Network() if thing == shipped(thing.shape):
                return shipped, (thing.shape,)
            case Seating():
                return _remade(thing), ()
            case ModuleType():
                self._copy(thing.__name__)
            case FunctionType() | type():
                self._copy(thing.__module__)
        return super().reducer_override(thing)

    def _copy(self, name: str) -> None:
        """Send a user's module along, where a library's would only be named."""
        copying = name in cloudpickle.list_registry_pickle_by_value()
        if name in sys.modules and is_users(name) and not copying:
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.copied.append(sys.modules[name])


def pack(work: object) -> bytes:
    parcel = io.BytesIO()
    packer = _Packer(parcel)
    with _PACKING:
        try:
            packer.dump(work)
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"a strategy cannot be sent to the cluster: {error}") from None
        finally:
            for module in packer.copied:
                cloudpickle.unregister_pickle_by_value(module)
    return parcel.getvalue()
