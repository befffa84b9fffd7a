"""What MIR's instructions, other than loads and stores, do to the bytes of their operands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from harness.oracles.mir import Instruction
from harness.oracles.origins import Address, Bytes, Value, as_address, fit

# The bytes of a register that each of these subregisters has; any other is its low end.
_SUBREGISTERS = {
    **{f"{name}{i}": (4 * i, 4) for name in ("sub", "gsub_", "ssub_") for i in range(32)},
    **{f"dsub_{i}": (8 * i, 8) for i in range(8)},
    **{"sub_odd": (0, 4), "sub_even": (4, 4), "sub_odd64": (0, 8), "sub_even64": (8, 8)},
    **{"subreg_l64": (0, 8), "subreg_h64": (8, 8), "sub0_sub1": (0, 8), "sub2_sub3": (8, 8)},
}
# Instructions that make a double of two words, or two words of a double, the low one first.
_JOINS = ("VMOVDRR", "BuildPairF64Pseudo")
_SPLITS = ("VMOVRRD", "SplitF64Pseudo")
_CONSTANT = re.compile(r"LI8?$|[SV]_MOV_B|COPY")
_ADD = re.compile(r"(D|S_)?ADD|LEA|LAY?$")
_LEFT_SHIFT = re.compile(r"D?SLL|SHL|RLDICR|[SV]_LSHL(REV)?_B")
_RIGHT_SHIFT = re.compile(r"D?SR[LA](?!W)|SHR|[SV]_[LA]SHR|[SV]_BFE|[US]BFM")
_AND = re.compile(r"([SV]_)?AND")
_OR = re.compile(r"([SV]_)?OR(?!R)")
# They move bytes in ways that are not modelled.
_OPAQUE = re.compile(r"RL[WD]IMI|RLDIC$|V_PERM|PRMT")


def subregister(value: Value, index: str) -> Value:
    if index not in _SUBREGISTERS or not isinstance(value, tuple):
        return value
    start, size = _SUBREGISTERS[index]
    return fit(value, size, start)


def join(parts: Sequence[Value], size: int) -> Value:
    """A value of `size` bytes, from equal parts."""
    if len(parts) == 1:
        return parts[0]
    return tuple(byte for part in parts for byte in fit(part, size // len(parts)))


def split(value: Value, size: int, count: int) -> list[Value]:
    if count == 1:
        return [value]
    return [fit(value, size // count, i * size // count) for i in range(count)]


def _insert(whole: Value, part: Value, operand: str) -> Value:
    index = operand.removeprefix("%subreg.")
    if isinstance(whole, Address):  # Its low half stands for all of it.
        return whole
    if index not in _SUBREGISTERS or isinstance(part, Address):
        return part
    start, size = _SUBREGISTERS[index]
    rest = whole[start + size :] if isinstance(whole, tuple) else ()
    return fit(whole, start) + fit(part, size) + rest


def _merge(first: Bytes, second: Bytes) -> Bytes:
    return tuple(None if a and b else a or b for a, b in zip_longest(first, second))


def _with_constants(opcode: str, value: Bytes, constants: list[int]) -> Value:
    constant = constants[0]
    if opcode.startswith(("RLDICL", "RLWINM")) and constant:
        # PowerPC shifts right by rotating left and masking.
        shift = (64 if opcode[2] == "D" else 32) - constant
        return value[shift // 8 :] if constants[1] >= shift else (None,) * (constant // 8) + value
    if opcode.startswith("RISB") and constants[-1]:
        return None
    if _LEFT_SHIFT.match(opcode):
        return (None,) * (constant // 8) + value
    if _RIGHT_SHIFT.match(opcode):
        return value[(constant & 0xFF) // 8 :]
    if _AND.match(opcode):
        return tuple(byte if constant >> 8 * i & 0xFF else None for i, byte in enumerate(value))
    return value


def compute(instruction: Instruction, inputs: list[Value]) -> Sequence[Value]:
    """Its results; none where they cannot be told."""
    opcode, operands = instruction.opcode, instruction.operands
    if opcode == "REG_SEQUENCE":
        whole: Value = None
        for part, index in zip(inputs[::2], operands[1::2], strict=True):
            whole = _insert(whole, part, index)
        return [whole]
    if opcode == "INSERT_SUBREG":
        return [_insert(inputs[0], inputs[1], operands[2])]
    if opcode in _JOINS:
        return [join(inputs[:2], 8)]
    if opcode in _SPLITS:
        return split(inputs[0], 8, 2)
    constants = [value for value in inputs if isinstance(value, int)]
    traced = [value for value in inputs if isinstance(value, tuple | Address)]
    if not traced or _OPAQUE.match(opcode):
        return constants[:1] if not traced and _CONSTANT.match(opcode) else ()
    first, last = traced[0], traced[-1]
    if _ADD.match(opcode) or (_OR.match(opcode) and isinstance(first, Address)):
        start = as_address(first)
        if len(traced) > 1 or not start or not constants:
            return ()
        # x86 has a scale first; Arm has a condition last.
        amount = constants[-1 if opcode.startswith("LEA") else 0]
        return [Address(start.area, start.offset + amount)]
    if traced.count(first) == len(traced):
        # If it is nothing else, it is a copy, an extension or a conversion.
        if constants and isinstance(first, tuple):
            return [_with_constants(opcode, first, constants)]
        return [first]
    if _OR.match(opcode) and isinstance(first, tuple) and isinstance(last, tuple):
        return [_merge(first, last)]
    if opcode in ("ORRXrs", "ORRWrs") and isinstance(first, tuple) and isinstance(last, tuple):
        return [_merge(first, (None,) * (constants[0] // 8) + last)]
    return ()
