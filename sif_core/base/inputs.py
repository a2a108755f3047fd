"""Inputs with cache keys. Whatever is computed from a private input is private too."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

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
    assumed: bool = False  # nobody has vouched for it, so it is refused where it does not suit


def combine(*parts: Hashable) -> Input[None]:
    """The key and privacy of whatever is computed from these inputs and plain values."""
    key = tuple(part.key if isinstance(part, Input) else part for part in parts)
    return Input(None, key=key, private=any(isinstance(p, Input) and p.private for p in parts))


def derived_input(of: Input[Any], value: Value, named: Input[Any] | None = None) -> Input[Value]:
    """Wrap a value that was computed from `of`, so that it can be an input of another result."""
    named = named or of
    return Input(value, named.code, named.label, of.key, of.private, named.assumed)


def private_input(value: Value) -> Input[Value]:
    """Wrap a small value that a user typed, so that results from it stay in that user's cache."""
    return Input(value, key=value, private=True)
