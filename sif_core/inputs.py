"""The pipeline's inputs, whose keys and privacy decide how its stages are cached."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

Value = TypeVar("Value")
Held = TypeVar("Held", covariant=True)


@dataclass(frozen=True, eq=False)
class Input(Generic[Held]):
    """Something that the user chose, and where it came from."""

    value: Held
    code: str = ""  # how to ask for it again: a code in a link, or a flag's value
    label: str = ""
    key: Hashable = field(default_factory=object)  # equal only for equal values
    private: bool = False  # one user's own: nothing computed from it may be shared


def combine(*parts: Hashable) -> Input[None]:
    """The key and privacy of whatever is computed from these inputs and plain values."""
    key = tuple(part.key if isinstance(part, Input) else part for part in parts)
    return Input(None, key=key, private=any(isinstance(p, Input) and p.private for p in parts))


def holding(of: Input[Any], value: Value, named: Input[Any] | None = None) -> Input[Value]:
    """A stage's value, as an input to another result."""
    return Input(value, (named or of).code, (named or of).label, of.key, of.private)


class Store(Protocol):
    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value: ...


class Memory(dict[Hashable, Any]):
    """A store that keeps everything, for as long as its results live."""

    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        if key not in self:
            self[key] = compute()
        return self[key]
