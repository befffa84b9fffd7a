"""What is known of a value in MIR: where each of its bytes came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Union

# A byte is an offset in an area: a register, STACK, a probe, a local object, or
# the memory that a pointer leads to, which is named by the pointer's first byte.
Area = Union[str, "Byte"]
Byte = tuple[Area, int]
STACK = "stack"


@dataclass(frozen=True)
class Address:
    area: Area
    offset: int


# Where each byte came from, the least significant first; None if that is not known.
Bytes = tuple[Byte | None, ...]
# An int is a constant.
Value = Bytes | Address | int | None


def is_local(area: Area) -> bool:
    return isinstance(area, str) and area.startswith("%stack.")


def fit(value: Value, size: int, start: int = 0) -> Bytes:
    """Exactly `size` of its bytes."""
    part = value[start : start + size] if isinstance(value, tuple) else ()
    return part + (None,) * (size - len(part))


def as_address(value: Value) -> Address | None:
    """Takes a value for a pointer."""
    if not isinstance(value, tuple):
        return value if isinstance(value, Address) else None
    known = [byte for byte in value[:8] if byte and value[0] and byte[0] == value[0][0]]
    return Address(min(known), 0) if known else None
