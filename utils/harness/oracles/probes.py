"""LLVM functions that move each piece of a signature to or from an address of its own."""

from __future__ import annotations

from collections.abc import Sequence

from harness.oracles.llvm_ir import Prototype

# A memory operand in MIR names the address, which tells whose bytes an instruction moves.
_ALIGNMENT = 64
ADDRESS_PATTERN = r"`ptr inttoptr \(i32 \d+ to ptr\)`"


def _address(number: int) -> str:
    return f"ptr inttoptr (i32 {_ALIGNMENT * (number + 1)} to ptr)"


def parameter_probe(index: int) -> str:
    """As MIR spells it."""
    return f"`{_address(2 * index)}`"


def result_probe(index: int) -> str:
    return f"`{_address(2 * index + 1)}`"


def is_probe(area: object) -> bool:
    return isinstance(area, str) and area.startswith("`")


def _at(probe: str) -> str:
    return f"{probe.strip('`')}, align {_ALIGNMENT}"


def definition(number: int, prototype: Prototype, result_pieces: Sequence[str]) -> str:
    """Stores every parameter, and loads a direct result, whose pieces have the given types."""
    parameters = ", ".join(f"{p} %p{i}" for i, p in enumerate(prototype.parameters))
    result = prototype.result
    head = " ".join([prototype.convention, *result.attributes, result.type])
    lines = [f"define {head} @f{number}({parameters}) {{"]
    lines += [
        f"store volatile {p.type} %p{i}, {_at(parameter_probe(i))}"
        for i, p in enumerate(prototype.parameters)
    ]
    if result.type == "void":
        return "\n".join([*lines, "ret void }"])
    value = "poison"
    for i, piece in enumerate(result_pieces):
        lines.append(f"%piece{i} = load volatile {piece}, {_at(result_probe(i))}")
        if piece == result.type:
            value = f"%piece{i}"
        else:
            lines.append(f"%r{i} = insertvalue {result.type} {value}, {piece} %piece{i}, {i}")
            value = f"%r{i}"
    return "\n".join([*lines, f"ret {result.type} {value} }}"])


def variadic_call(number: int, prototype: Prototype, named: int) -> str:
    """Loads every argument, and passes all but the first `named` as unnamed ones."""
    fixed, result = prototype.parameters[:named], prototype.result
    returns = " ".join([prototype.convention, *result.attributes, result.type])
    lines = [
        f"declare {returns} @callee{number}({''.join(f'{p}, ' for p in fixed)}...)",
        f"define void @f{number}() {{",
    ]
    lines += [
        f"%p{i} = load volatile {p.type}, {_at(parameter_probe(i))}"
        for i, p in enumerate(prototype.parameters)
    ]
    callee = f"{result.type} ({''.join(f'{p.type}, ' for p in fixed)}...) @callee{number}"
    arguments = ", ".join(f"{p} %p{i}" for i, p in enumerate(prototype.parameters))
    return "\n".join([*lines, f"call {prototype.convention} {callee}({arguments})", "ret void }"])
