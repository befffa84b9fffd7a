"""Reads llc's MIR: instructions, stack objects, and registers by the psABI's names."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

# By architecture: patterns that bring LLVM's names for a register, and the
# psABI's, to one spelling; then the offset of MIR's frame from the stack pointer.
_X86 = (
    (r"[re]?([abcd])[xl]", r"\1x"),
    (r"[re]?([sd]i)l?", r"\1"),
    (r"(r\d+)[bwd]", r"\1"),
    (r"fp(\d)", r"st\1"),
)
_RULES: dict[str, tuple[tuple[tuple[str, str], ...], int]] = {
    "x86_64": (_X86, 8),
    "i[36]86": (_X86, 4),
    "lanai": ((), 4),
    "aarch64|arm64": (((r"w(\d+)", r"x\1"), (r"[hsdq](\d+)", r"v\1")), 0),
    "armv7|riscv|loongarch|wasm|nvptx": ((), 0),
    "powerpc": (((r"x(\d+)", r"r\1"), (r"vf(\d+)", r"v\1")), 0),
    "s390x": (((r"([rf]\d+)[a-z]", r"\1"),), 160),
    "sparc64": (((r"i(\d)", r"o\1"),), 2047),
    "sparc-": (((r"i(\d)", r"o\1"),), 0),
    "mips": (((r"([av]\d)_64", r"\1"), (r"d(\d+)_64", r"f\1")), 0),
    "amdgcn": (((r"vgpr(\d+)", r"v\1"),), 0),
}
# Where LLVM numbers a register otherwise: its pattern, and the psABI's name.
_RENUMBERED = {
    "riscv": {r"x(1[0-7])": ("a", 1, -10), r"f(1[0-7])_.": ("fa", 1, -10), r"x(7)": ("t", 1, -5)},
    "loongarch": {r"r([4-9]|1[01])": ("a", 1, -4), r"f([0-7])(?:_64)?": ("fa", 1, 0)},
    "mips": {r"t([0-3])(?:_64)?": ("a", 1, 4)},
    "sparc": {r"d(\d+)": ("d", 2, 0), r"q(\d+)": ("q", 4, 0)},
}
# Registers that a call or a return names, but that carry no value.
_MACHINERY = re.compile(
    r"[re]?s?sp|lr8?|rm|rca|noreg|arguments|sgpr.*|vgpr31|cr1eq|o6|gp(_64)?|t9_64|exec|toc|fpc"
)
_INSTRUCTION = re.compile(
    r"^  (?:(.*?) = )?(?:[a-z-]+ )*(\w+)(?: (.*?))??(?: :: (.*))?$", re.MULTILINE
)
_DECORATION = re.compile(r"killed |undef |dead | /\*.*?\*/|\(p\d\)|\(tied-def \d+\)|:\w+")
_SECTIONS = ("name", "liveins", "frameInfo", "fixedStack", "machineFunctionInfo", "body")


@functools.cache
def _rules_for(triple: str) -> tuple[tuple[tuple[str, str], ...], int]:
    return next(rules for pattern, rules in _RULES.items() if re.match(pattern, triple))


@functools.cache
def canonical(triple: str, name: str) -> str:
    for pattern, replacement in _rules_for(triple)[0]:
        if match := re.fullmatch(pattern, name):
            return match.expand(replacement)
    return name


@functools.cache
def register_name(triple: str, operand: str) -> str | None:
    """None for an operand that is not a physical register that can carry a value."""
    name = operand[1:]
    is_toc = triple.startswith("powerpc") and name in ("x2", "r2")
    if operand[0] != "$" or _MACHINERY.fullmatch(name) or is_toc:
        return None
    tables = [table for prefix, table in _RENUMBERED.items() if triple.startswith(prefix)]
    for pattern, (prefix, scale, shift) in tables[0].items() if tables else ():
        if match := re.fullmatch(pattern, name):
            return canonical(triple, f"{prefix}{int(match[1]) * scale + shift}")
    return canonical(triple, name)


class Instruction(NamedTuple):
    results: list[str]
    opcode: str
    operands: list[str]
    implicit: list[str]  # The registers that it reads besides.
    memory: str  # Its memory operands.


def _read_instruction(results: str, opcode: str, operands: str, memory: str) -> Instruction:
    listed = _DECORATION.sub("", operands).split(", ") if operands else []
    return Instruction(
        _DECORATION.sub("", results).split(", ") if results else [],
        opcode,
        [operand for operand in listed if not operand.startswith("implicit")],
        [operand.split()[-1] for operand in listed if operand.startswith("implicit ")],
        memory,
    )


@dataclass(frozen=True)
class Function:
    triple: str
    sections: dict[str, Any]  # Members that have their default value are absent.
    instructions: list[Instruction]

    def _names(self, operands: list[str]) -> list[str]:
        return [name for operand in operands if (name := register_name(self.triple, operand))]

    def live_ins(self) -> list[str]:
        if self.triple.startswith(("wasm", "nvptx")):
            numbers = re.findall(r"(?:ARGUMENT_\w+ |_param_)(\d+)", self.sections["body"])
            return [f"param {n}" for n in sorted(set(map(int, numbers)))]
        return self._names([each["reg"] for each in self.sections.get("liveins", ())])

    @property
    def frame_start(self) -> int:
        """What to add to an offset in MIR's frame to have one from the stack pointer at entry."""
        return _rules_for(self.triple)[1]

    def stack_objects(self) -> dict[str, range]:
        """The bytes of each fixed one, from the stack pointer at the function's entry."""
        # s390x's objects start at the slot; the load adds the justification.
        least = 8 if self.triple.startswith("s390x") else 0
        found = {}
        for each in self.sections.get("fixedStack", ()):
            start = self.frame_start + int(each.get("offset", 0))
            size = max(int(each.get("size", 0)), least)
            found[f"%fixed-stack.{each['id']}"] = range(start, start + size)
        return found

    def returned(self) -> dict[str, str]:
        """The operand that stands for each place of the result."""
        if self.triple.startswith("nvptx"):
            return {"result 0": "&func_retval0"} if "func_retval" in self.sections["body"] else {}
        last = self.instructions[-1]
        virtual = [operand for operand in last.operands if operand[0] == "%"]
        if self.triple.startswith("wasm"):
            return {f"result {i}": operand for i, operand in enumerate(virtual)}
        # Until registers are allocated, the x87's stack is virtual.
        return self._read_by(last) | {f"st{i}": operand for i, operand in enumerate(virtual)}

    def _read_by(self, instruction: Instruction) -> dict[str, str]:
        operands = instruction.operands + instruction.implicit
        return {name: each for each in operands if (name := register_name(self.triple, each))}

    def call_index(self) -> int:
        """Where the function calls @calleeN."""
        return max(
            i
            for i, each in enumerate(self.instructions)
            if any("callee" in operand for operand in each.operands)
        )

    def passed(self) -> dict[str, str]:
        """The operand that stands for each register that the call reads."""
        return self._read_by(self.instructions[self.call_index()])

    def call_frame_size(self) -> int:
        setups = [each for each in self.instructions if each.opcode.startswith("ADJCALLSTACKDOWN")]
        if setups:
            return int(setups[-1].operands[0])
        return int(self.sections["frameInfo"].get("maxCallFrameSize", 0))

    def kernel_argument_pointer(self) -> str | None:
        arguments = self.sections.get("machineFunctionInfo", {}).get("argumentInfo", {})
        return (
            str(arguments["kernargSegmentPtr"]["reg"]) if "kernargSegmentPtr" in arguments else None
        )

    def kernel_argument_size(self) -> int:
        return int(self.sections["machineFunctionInfo"].get("explicitKernArgSize", 0))


def _plain(node: yaml.Node) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _plain(value) for key, value in node.value}
    return list(map(_plain, node.value)) if isinstance(node, yaml.SequenceNode) else node.value


def read_functions(triple: str, mir: str) -> dict[int, Function]:
    """By number, the functions named fN."""
    found = {}
    # Composing is done in C; loading the long lists of virtual registers would not be.
    for document in yaml.compose_all(mir, yaml.CBaseLoader):  # type: ignore[no-untyped-call]
        if isinstance(document, yaml.MappingNode):  # The first document is the LLVM IR.
            sections = {k.value: _plain(v) for k, v in document.value if k.value in _SECTIONS}
            body = [_read_instruction(*each) for each in _INSTRUCTION.findall(sections["body"])]
            number = int(re.findall(r"f(\d+)", sections["name"])[0])
            found[number] = Function(triple, sections, body)
    return found
