"""Caching. A cached value is stored under the keys of the inputs that it was computed from."""

import hashlib
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar

import numpy as np

from sif_core.base.inputs import combine

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

_CALLBACKS = ("progress", "check_cancelled")  # keyword arguments that cannot change a value


class Store(Protocol):
    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value: ...


class Memory(dict[Hashable, Any]):
    """A store that keeps everything, for as long as its results live."""

    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        if key not in self:
            self[key] = compute()
        return self[key]


def fetch(store: Store, compute: Callable[[], Value], *depends_on: Hashable) -> Value:
    """Return the value that is stored under these inputs and plain values, or compute it."""
    identity = combine(*depends_on)
    return store.fetch(identity.key, compute, identity.private)


def cached(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Cache a function under its arguments, in the store of the first one.

    The first argument has a `store` and an `identity`, as a `Result` and its `text` do. The others
    may also be inputs, arrays, lists or hashable values. Pass `result.text` rather than `result`
    if the settings do not matter, and the value will outlast a change of `a`.
    """

    @wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        first: Any = args[0]
        named = [pair for pair in sorted(kwargs.items()) if pair[0] not in _CALLBACKS]
        keys = map(_key, (function.__module__, function.__qualname__, args, named))
        return fetch(first.store, lambda: function(*args, **kwargs), *keys)

    return wrapper


def _key(argument: Any) -> Hashable:
    if isinstance(argument, np.ndarray):
        return argument.dtype.str, argument.shape, hashlib.sha256(argument.tobytes()).digest()
    if isinstance(argument, list | tuple):
        return combine(*map(_key, argument))
    return getattr(argument, "identity", argument)
