"""Tells for which signatures llc is no oracle. It asks only clang and llc, never firabi."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace

from harness.oracles import probes
from harness.oracles.dataflow import Flow
from harness.oracles.llc import ask_llc
from harness.oracles.llvm_ir import Parameter, Prototype
from harness.oracles.mir import Function
from harness.runners.explain import Batch
from harness.signatures import Scalar, Signature

AskClang = Callable[[Batch], dict[int, Prototype]]
# Where the homes of the eight argument registers end, on 64-bit AIX.
_AIX_REGISTER_HOMES_END = 112


def _in_c(batch: Batch, signatures: list[Signature]) -> Batch:
    """A string is a pointer and a trailing length. A host link takes no argument's place."""
    string, length = Scalar("string"), Scalar("i64" if batch.target.is_64_bit else "i32")
    spelled = []
    for signature in signatures:
        arguments = [a for a in signature.arguments if a != Scalar("link")]
        lengths = [length] * arguments.count(string)
        arguments = [Scalar("ptr") if a == string else a for a in arguments]
        spelled.append(replace(signature, arguments=(*arguments, *lengths)))
    return replace(batch, signatures=spelled)


def _definition(number: int, prototype: Prototype) -> str:
    return probes.definition(number, prototype, [prototype.result.type])


def aborting(batch: Batch, numbers: Collection[int], ask_clang: AskClang) -> set[int]:
    """Those of the numbered signatures for which llc aborts on clang's prototype."""
    if not numbers:
        return set()
    chosen = _in_c(batch, [batch.signatures[number] for number in numbers])
    prototypes = ask_clang(chosen)
    if batch.named is None:
        functions = [_definition(i, prototype) for i, prototype in prototypes.items()]
    else:
        heads = [replace(s, arguments=s.arguments[: batch.named]) for s in chosen.signatures]
        named = ask_clang(Batch(batch.target, heads))
        functions = [
            probes.variadic_call(i, prototype, len(named[i].parameters))
            for i, prototype in prototypes.items()
        ]
    compiled = {i for function in functions for i in ask_llc(batch.target, [function])}
    return {number for i, number in enumerate(numbers) if i not in compiled}


def _is_aggregate_in_registers(parameter: Parameter) -> bool:
    return "inreg" in parameter.attributes and parameter.type.startswith(("{", "<{", "["))


def _reads_a_register_twice(prototype: Prototype, function: Function) -> bool:
    """LLVM takes it to be impossible that vectorcall has no XMM left for an aggregate."""
    stored = Flow(function, is_caller=False).memory.values()
    origins = [origin for origin in stored if isinstance(origin, tuple)]
    return len(set(origins)) < len(origins)


def _is_aligned_copy(parameter: Parameter) -> bool:
    return "align 16" in parameter.attributes and "byval" in str(parameter)


def _pads_with_a_register(prototype: Prototype, function: Function) -> bool:
    """On AIX, llc takes the register that pads a packed record for the next argument's."""
    flow = Flow(function, is_caller=False)
    starts = [
        address.offset
        for i, parameter in enumerate(prototype.parameters)
        if _is_aligned_copy(parameter) and (address := flow.pointer_at(probes.parameter_probe(i)))
    ]
    return any(
        home.start in starts and len(home) % 16 and home.stop <= _AIX_REGISTER_HOMES_END
        for home in function.stack_objects().values()
    )


def miscompiled(batch: Batch, ask_clang: AskClang) -> set[int]:
    """The signatures for which llc's code, from clang's prototype, is wrong in itself."""
    if batch.target.variant == "vectorcall":
        is_at_risk, is_wrong = _is_aggregate_in_registers, _reads_a_register_twice
    elif batch.target.triple == "powerpc64-ibm-aix":
        is_at_risk, is_wrong = _is_aligned_copy, _pads_with_a_register
    else:
        return set()
    prototypes = ask_clang(_in_c(batch, batch.signatures))
    at_risk = {i: p for i, p in prototypes.items() if any(map(is_at_risk, p.parameters))}
    functions = ask_llc(batch.target, [_definition(i, p) for i, p in at_risk.items()])
    return {i for i, p in at_risk.items() if i not in functions or is_wrong(p, functions[i])}
