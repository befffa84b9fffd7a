"""Follows bytes through a function's MIR: through registers, stack objects and pointers."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

from harness.oracles.mir import Function, Instruction, register_name
from harness.oracles.operations import compute, join, split, subregister
from harness.oracles.origins import STACK, Address, Byte, Bytes, Value, as_address, fit, is_local
from harness.oracles.probes import ADDRESS_PATTERN, is_probe

_WIDEST_REGISTER = 64
_BIG_ENDIAN = r"powerpc(64)?-|s390x|sparc|lanai"
_PUSHES_RETURN_ADDRESS = r"x86_64|i[36]86|lanai"
_STACK_POINTERS = {
    "x86_64|i[36]86": ("$rsp", "$esp"),
    "powerpc": ("$r1", "$x1"),
    "riscv": ("$x2",),
    "loongarch": ("$r3",),
    "s390x": ("$r15d",),
    "sparc": ("$o6",),
    "": ("$sp", "$sp_64"),
}
# How many operands after the base of an address its displacement comes.
_DISPLACEMENTS = {"x86_64|i[36]86": 3, "powerpc|wasm": -1, "": 1}
_SCALED = ("aarch64", "arm")  # But for Arm's forms with 12 bits.
_ZEROS = ("$g0", "$zero", "$zero8")
_ACCESS = re.compile(
    r"(load|store) \((?:<(\d+) x )?s(\d+)>?\)"
    rf"(?: (?:from|into) ({ADDRESS_PATTERN}|%(?:fixed-)?stack\.\d+|stack)(?: \+ (\d+))?)?"
)


@functools.cache
def _whole(register: str) -> Bytes:
    return tuple((register, i) for i in range(_WIDEST_REGISTER))


class Flow:
    """The state of a function just before its return, or before its call if it is a caller."""

    def __init__(self, function: Function, is_caller: bool) -> None:
        triple = self.triple = function.triple
        self.function = function
        self.byte_order = -1 if re.match(_BIG_ENDIAN, triple) else 1
        self.displacement = next(n for p, n in _DISPLACEMENTS.items() if re.match(p, triple))
        self.memory: dict[Byte, Byte | Address | None] = {}
        self.loaded: set[Byte] = set()
        self.values: dict[str, Value] = {
            name: Address(STACK, place.start) for name, place in function.stack_objects().items()
        }
        self.values |= dict.fromkeys(_ZEROS, 0)
        pushed = function.frame_start if re.match(_PUSHES_RETURN_ADDRESS, triple) else 0
        for pointer in next(n for p, n in _STACK_POINTERS.items() if re.match(p, triple)):
            self.values[pointer] = Address(STACK, pushed)
        for each in function.sections.get("liveins", ()):
            name = register_name(triple, each["reg"])
            self.values[each["reg"]] = _whole(name) if name else None
        if arguments := function.kernel_argument_pointer():
            self.values[arguments] = Address(STACK, 0)
        for instruction in function.instructions[: function.call_index() if is_caller else -1]:
            self._execute(instruction)

    def value(self, operand: str) -> Value:
        if operand in self.values:
            return self.values[operand]
        if operand.lstrip("-").isdigit():
            return int(operand)
        if operand == STACK or is_local(operand):
            return Address(operand, 0)
        if operand[0] == "&" and (match := re.search(r"(param_|retval)(\d+)$", operand)):
            return Address(f"{'param' if match[1] == 'param_' else 'result'} {match[2]}", 0)
        register, _, index = operand.partition(".")
        return subregister(self.values.get(register), index)

    def cells(self, address: Address, size: int) -> list[Byte | Address | None]:
        """Memory that the function was given, and has not written, is its own origin."""
        places = [(address.area, address.offset + i) for i in range(size)]
        if is_local(address.area):
            return [self.memory.get(place) for place in places]
        return [self.memory.get(place, place) for place in places]

    def read(self, address: Address, size: int) -> Value:
        cells = self.cells(address, size)
        if cells and isinstance(cells[0], Address):
            return cells[0]
        return tuple(None if isinstance(c, Address) else c for c in cells[:: self.byte_order])

    def pointer_at(self, probe: str) -> Address | None:
        """Where the pointer leads that the function stored to `probe`."""
        width = sum((probe, i) in self.memory for i in range(8))
        return as_address(self.read(Address(probe, 0), width))

    def _write(self, address: Address, size: int, value: Value) -> None:
        for i, byte in enumerate(fit(value, size)[:: self.byte_order], address.offset):
            self.memory[address.area, i] = byte
        if isinstance(value, Address):
            self.memory[address.area, address.offset] = value

    def _execute(self, instruction: Instruction) -> None:
        inputs = list(map(self.value, instruction.operands))
        results: Sequence[Value] = ()
        if instruction.memory:
            results = self._access(instruction, inputs)
        elif instruction.opcode.startswith("ARGUMENT_"):
            results = [_whole(f"param {instruction.operands[0]}")]
        elif instruction.results:
            results = compute(instruction, inputs)
        for i, name in enumerate(instruction.results):
            self.values[name] = results[i] if i < len(results) else None

    def _access(self, instruction: Instruction, inputs: list[Value]) -> Sequence[Value]:
        access = _ACCESS.search(instruction.memory)
        if not access:
            return ()
        kind, lanes, bits, named, offset = access.groups()
        size = (int(lanes or 1) * int(bits) + 7) // 8
        traced = [i for i, value in enumerate(inputs) if isinstance(value, tuple | Address)]
        address = None
        if is_probe(named):
            address = Address(named, int(offset or 0))
        elif traced:
            base = max(traced, key=lambda i: _likeness_to_base(instruction.operands[i], inputs[i]))
            traced.remove(base)
            address = self._address(instruction, inputs, base)
            # Memory operands may omit the offset, so they only stand in for scaled displacements.
            if named and not address and (start := as_address(self.value(named))):
                address = Address(start.area, start.offset + int(offset or 0))
        if address is None:
            return ()
        if kind == "store":
            data = join([inputs[i] for i in traced], size)
            # s390x keeps a short vector at the high end of its register, and stores that end.
            if instruction.opcode.startswith("VSTE") and isinstance(data, tuple):
                size = min(size, len(data))
            if "D16_HI" in instruction.opcode:  # AMDGPU stores from the high half.
                data = fit(data, size, 2)
            self._write(address, size, data)
            return ()
        self.loaded.update((address.area, address.offset + i) for i in range(size))
        return split(self.read(address, size), size, len(instruction.results))

    def _address(self, instruction: Instruction, inputs: list[Value], base: int) -> Address | None:
        if self.triple.startswith(_SCALED) and not instruction.opcode.endswith("i12"):
            return None
        # PowerPC's indexed forms have the displacement second, and the others first.
        is_indexed = self.triple.startswith("powerpc") and re.search("X8?$", instruction.opcode)
        at = base + (1 if is_indexed and base + 1 < len(inputs) else self.displacement)
        at += instruction.opcode.endswith("SADDR")  # AMDGPU has an index of 0 between them.
        start, displacement = as_address(inputs[base]), inputs[at] if at < len(inputs) else 0
        if start is None or not isinstance(displacement, int):
            return None
        return Address(start.area, start.offset + displacement)


def _likeness_to_base(operand: str, value: Value) -> tuple[int, ...]:
    """Of a store's two operands, tells the address from the data."""
    if isinstance(value, Address):
        return (True, not operand[1].isdigit(), value.area == STACK, -value.offset)
    first = fit(value, 1)[0]
    return (False, first is not None and isinstance(first[0], str) and not is_probe(first[0]))
