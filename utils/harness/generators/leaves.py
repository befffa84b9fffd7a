"""The scalars that a value is made of, and what each holds in a test."""

from __future__ import annotations

from dataclasses import dataclass

from harness.signatures import PARTS, REALS, Array, Scalar, Type, Vector


@dataclass(frozen=True)
class Leaf:
    name: str
    seed: int

    @property
    def kind(self) -> str:
        is_logical = self.name == "bool" or self.name[0] == "l"
        return "REAL" if self.name in REALS else "LOGICAL" if is_logical else "BITS"

    def bits(self, size: int) -> int:
        """The value that runtime.c expects."""
        if self.kind == "LOGICAL":
            return self.seed & 1
        data = [(self.seed + 29 * i) & 0xFF for i in range(size)]
        top = data[-1] & 0xAF | 0x10 if self.kind == "REAL" else data[-1] | 0x80
        return int.from_bytes([byte | 0x80 for byte in data[:-1]] + [top], "little")


def leaf_at(name: str, test: int, number: int, position: int) -> Leaf:
    return Leaf(name, (test * 7 + number * 53 + position * 11) & 0xFF)


def members_of(each: Array | Vector | Scalar) -> tuple[int, Type]:
    if isinstance(each, Scalar):
        return 2, Scalar(PARTS[each.name])
    return each.length if isinstance(each, Array) else each.lanes, each.element
