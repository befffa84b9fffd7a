"""Compares the bytes that each slot is said to hold with where llc's code has them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from harness.oracles.dataflow import Flow
from harness.oracles.mir import canonical
from harness.oracles.origins import STACK, Address, Byte, is_local
from harness.oracles.probes import is_probe

Report = dict[str, Any]
# For each byte of a piece that llc's code moves, its places; none if the trail is lost.
Homes = dict[int, set[Byte]]


def place_name(triple: str, slot: Report) -> str:
    """Of a slot that is not in a frame."""
    if slot["kind"] == "position":
        return f"{slot['name']} {slot['position']}"
    return canonical(triple, slot["name"])


def incoming(flow: Flow, probe: str, size: int, is_pointer: bool) -> Homes:
    """Where a callee finds the bytes of, or behind, the parameter that it stores to `probe`."""
    if is_pointer:
        start = flow.pointer_at(probe)
        # A callee stores the registers of a byval argument in front of its tail.
        cells = dict(enumerate(flow.cells(start, size) if start else [None] * size))
    else:
        cells = {i: flow.memory[probe, i] for i in range(size) if (probe, i) in flow.memory}
    return {i: {cell} if isinstance(cell, tuple) else set() for i, cell in cells.items()}


class Outgoing:
    """Where a function leaves what it loaded from probes, when it returns or calls."""

    def __init__(self, flow: Flow, registers: dict[str, str]) -> None:
        self.flow = flow
        self.places: dict[Byte, set[Byte]] = defaultdict(set)
        cells = {at: cell for at, cell in flow.memory.items() if not is_probe(at[0])}
        for name, operand in registers.items():
            value = flow.value(operand)
            if isinstance(value, tuple):
                cells.update(((name, i), byte) for i, byte in enumerate(value))
            elif isinstance(value, Address) and operand[0] != "&":
                cells[name, 0] = value
        pointers = [(at, cell) for at, cell in cells.items() if isinstance(cell, Address)]
        for (area, offset), cell in cells.items():
            if not isinstance(cell, tuple):
                continue
            if not is_local(area):
                self.places[cell].add((area, offset))
            # The receiver knows a copy by the pointer to it.
            for pointer, copy in pointers:
                if copy.area == area and copy.offset <= offset:
                    self.places[cell].add((pointer, offset - copy.offset))

    def homes(self, probe: str, size: int, is_pointer: bool) -> Homes:
        offsets = range(size)
        if not is_pointer:
            return {i: self.places[probe, i] for i in offsets if (probe, i) in self.flow.loaded}
        # The function either hands the pointer on, or copies what it leads to.
        pointers = [(area, at if area == STACK else 0) for area, at in self.places[probe, 0]]
        return {i: self.places[(probe, 0), i] | {(p, i) for p in pointers} for i in offsets}


@dataclass
class Comparison:
    triple: str
    faults: list[str] = field(default_factory=list)
    slots: int = 0
    unfollowed: int = 0

    def _place(self, slot: Report, index: int) -> Byte:
        """Where firabi has the slot's byte number `index`."""
        in_frame = slot["kind"] == "frame"
        area, start = (STACK, slot["position"]) if in_frame else (place_name(self.triple, slot), 0)
        if slot["holdsAddress"]:
            return (area, start), index
        return area, start + index

    def _holds(self, slot: Report, index: int, homes: set[Byte]) -> bool:
        place = self._place(slot, index)
        if slot["kind"] == "frame" or slot["holdsAddress"]:
            return place in homes
        # A slot does not say where in its register the bytes are.
        return any(area == place[0] for area, _ in homes)

    def add(self, name: str, piece: Report, homes: Homes) -> None:
        """Each byte must be in a slot that claims it, and a slot must have all that it claims."""
        unclaimed = {i for i, places in homes.items() if places}
        misplaced: set[int] = set()
        for slot in piece["slots"]:
            # A byte of padding that an LLVM struct spells out takes a slot, which has no size.
            size = slot["size"] or int("{" in piece["type"])
            start = slot["offset"] - piece["offset"]
            claimed = [i for i in range(start, start + size) if i in homes]
            held = {i for i in claimed if self._holds(slot, i - start, homes[i])}
            unclaimed -= held
            # Where a value is passed twice, the trail to one copy may be lost and the other not.
            if held or any(self._holds(slot, 0, places) for places in homes.values()):
                misplaced.update(i for i in claimed if homes[i] and i not in held)
            if slot["size"]:
                self.slots += 1
                self.unfollowed += not held or len(held) < len(claimed)
        if wrong := unclaimed | misplaced:
            byte = piece["offset"] + min(wrong)
            theirs = ", ".join(sorted(set(map(_describe, homes[min(wrong)]))))
            ours = ", ".join(
                _describe(self._place(slot, byte - slot["offset"]))
                for slot in piece["slots"]
                if 0 <= byte - slot["offset"] < slot["size"]
            )
            self.faults.append(f"byte {byte} of {name}: llc {theirs}, firabi {ours or 'nowhere'}")


def _describe(byte: Byte) -> str:
    area, offset = byte
    if isinstance(area, tuple):
        return f"*({_describe(area)})+{offset}"
    return f"{area}+{offset}" if area == STACK else area
