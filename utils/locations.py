#!/usr/bin/env python3
"""Compares firabi's registers and stack slots, and the bytes in each, with llc's."""

import json
import operator
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness.generators.c_types import generate_c
from harness.oracles import probes
from harness.oracles.dataflow import Flow
from harness.oracles.llc import ask_llc
from harness.oracles.llc_defects import aborting, miscompiled
from harness.oracles.llvm_ir import Prototype, read_prototypes
from harness.oracles.mir import Function
from harness.oracles.slot_bytes import Comparison, Outgoing, Report, incoming, place_name
from harness.runners.explain import (
    Batch,
    Findings,
    HeaderBatch,
    check_targets,
    fixed_batch,
    variadic_batches,
)
from harness.signatures import Scalar
from harness.targets import QUAD, TARGETS, X87, Target
from harness.tools import choose, make_parser
from prototypes import ask_clang

# Their back ends pack unnamed arguments into a buffer, in no fixed place.
BUFFERED = ("wasm", "nvptx", "amdgcn")
# Exactly how many signatures llc fails on, at the default seed and count.
SET_ASIDE = {
    "aarch64-pc-windows-msvc, variadic": 6,  # It aborts on a bfloat.
}


def slots_of(function: Report) -> tuple[list[Report], list[Report]]:
    """Those of the parameters, in their order, and those of a direct result."""
    pieces = [piece for value in function["arguments"] for piece in value["pieces"]]
    pieces.sort(key=operator.itemgetter("index"))
    parameters = [slot for piece in pieces for slot in piece["slots"]]
    value = function["result"] or {"pieces": [], "passing": ""}
    result = [slot for piece in value["pieces"] for slot in piece["slots"]]
    if value["passing"] == "sret" or (result and result[0]["holdsAddress"]):
        return result + parameters, []
    return parameters, result


def registers(triple: str, slots: list[Report]) -> list[str]:
    names = [place_name(triple, slot) for slot in slots if slot["kind"] != "frame"]
    return list(dict.fromkeys(names))


def stack_faults(target: Target, function: Report, objects: list[range]) -> Iterator[str]:
    pointer_size = 8 if target.is_64_bit and target.triple[:6] != "amdgcn" else 4
    ours = [
        range(
            slot["position"],
            slot["position"] + (pointer_size if slot["holdsAddress"] else slot["size"]),
        )
        for slot in slots_of(function)[0]
        if slot["kind"] == "frame"
    ]
    # An integer may be extended to fill an object; a record may take several.
    for place in filter(None, ours):
        if not any(
            place.start == o.start
            or (place.stop == o.stop and place.start in o)
            or _continues(place, o)
            for o in objects
        ):
            yield f"no stack object at {place.start}: llc has {objects}"
    strays = [
        o
        for o in objects
        if not any(p.start < o.stop and o.start < max(p.stop, p.start + 1) for p in ours)
    ]
    # Besides, a byval argument that arrives in registers is given a home.
    homes = sum(value["passing"] == "byval" for value in function["arguments"])
    spare = sum(not slot["size"] for slot in slots_of(function)[0])
    if len(strays) > homes + spare:
        yield f"llc has more stack objects: {sorted((o.start, o.stop) for o in strays)}"


def _continues(place: range, stack_object: range) -> bool:
    """The tail of a byval argument whose head came in registers."""
    return place.start in stack_object and 0 <= stack_object.stop - place.stop < 8 < len(
        stack_object
    )


def definition_faults(target: Target, function: Report, mir: Function) -> Iterator[str]:
    if target.variant == "kernel" and target.triple.startswith("amdgcn"):
        if function["stackSize"] != mir.kernel_argument_size():
            yield f"llc has {mir.kernel_argument_size()} bytes of kernel arguments"
        return
    parameters, result = slots_of(function)
    # Nothing need refer to the position of an empty record.
    idle = registers(
        target.triple, [s for s in parameters if s["kind"] == "position" and not s["size"]]
    )
    ours = [name for name in registers(target.triple, parameters) if name not in idle]
    theirs = [name for name in dict.fromkeys(mir.live_ins()) if name not in idle]
    if ours != theirs:
        yield f"registers: llc {theirs}, firabi {ours}"
    yield from stack_faults(target, function, list(mir.stack_objects().values()))
    ours = registers(target.triple, result)
    if any(slot["size"] for slot in result) and ours != list(mir.returned()):
        yield f"result: llc {list(mir.returned())}, firabi {ours}"


def call_faults(target: Target, function: Report, mir: Function) -> Iterator[str]:
    slots = slots_of(function)[0]
    # A caller need not load the address of an empty record.
    idle = set(registers(target.triple, [s for s in slots if s["holdsAddress"] and not s["size"]]))
    ours, theirs = set(registers(target.triple, slots)) - idle, mir.passed().keys() - idle
    # x86-64 also passes the number of vector registers in use.
    if ours != theirs - ({"ax"} if target.is_64_bit else set()):
        yield f"registers: llc {sorted(theirs)}, firabi {sorted(ours)}"
    size = mir.call_frame_size()
    planned = function["stackSize"] + target.linkage_area
    # Back ends round it up to the alignment of the stack, or of an argument.
    rounded = [planned + -planned % (1 << shift) for shift in range(7)]
    # On 32-bit PowerPC it also holds the copies that byval makes.
    has_copies = target.triple == "powerpc-linux-gnu" and "byval" in function["declaration"]
    if size not in rounded and size + -size % 8 != planned and not (has_copies and size > planned):
        yield f"stack: llc {size} bytes, firabi {planned}"


def compare_bytes(function: Report, mir: Function, is_call: bool) -> Comparison:
    flow = Flow(mir, is_call)
    outgoing = Outgoing(flow, mir.passed() if is_call else mir.returned())
    comparison = Comparison(mir.triple)
    result = function["result"]
    for value in function["arguments"] + ([result] if result else []):
        for piece in (piece for piece in value["pieces"] if piece["role"] != "padding"):
            probe = probes.parameter_probe(piece["index"])
            extent = (piece["size"], piece["role"] == "address")
            if value is not result or value["passing"] == "sret":
                homes = (
                    outgoing.homes(probe, *extent) if is_call else incoming(flow, probe, *extent)
                )
            elif is_call:
                continue  # An ellipsis does not move a result.
            else:
                homes = outgoing.homes(probes.result_probe(piece["index"]), *extent)
            comparison.add(value["name"], piece, homes)
    return comparison


def probe_function(number: int, function: Report, prototype: Prototype, is_call: bool) -> str:
    if is_call:
        named = read_prototypes(function["declaration"].partition(" ; ")[0], "declare")[number]
        return probes.variadic_call(number, prototype, len(named.parameters))
    pieces = function["result"]["pieces"] if function["result"] else []
    return probes.definition(number, prototype, [piece["type"] for piece in pieces])


def differences(tools: Path, batch: Batch) -> Findings:
    target, is_call = batch.target, batch.named is not None
    functions = json.loads(batch.explain(tools, "json"))["functions"]
    prototypes = read_prototypes("\n".join(f["declaration"] for f in functions), "declare")
    set_aside = miscompiled(batch, ask_clang)
    asked = [i for i in range(len(functions)) if i not in set_aside]
    mir = ask_llc(target, [probe_function(i, functions[i], prototypes[i], is_call) for i in asked])
    set_aside |= aborting(batch, [i for i in asked if i not in mir], ask_clang)
    comparisons = {i: compare_bytes(functions[i], body, is_call) for i, body in mir.items()}
    place_faults = call_faults if is_call else definition_faults

    def faults(i: int) -> list[str]:
        if i not in mir:
            return ["llc aborts on this prototype, but not on clang's"]
        return [*place_faults(target, functions[i], mir[i]), *comparisons[i].faults]

    found = {i: faults(i) for i in asked if i not in set_aside}
    return Findings(
        [
            "\n  ".join([str(batch.signatures[i]), str(prototypes[i]), *lines])
            for i, lines in found.items()
            if lines
        ],
        len(set_aside),
        sum(each.slots for each in comparisons.values()),
        sum(each.unfollowed for each in comparisons.values()),
    )


def with_fortran_arguments(batch: Batch, seed: str) -> Batch:
    """Strings add hidden lengths, and an internal procedure a host link."""
    chance = random.Random(seed)
    signatures = []
    for signature in batch.signatures:
        arguments = list(signature.arguments)
        for _ in range(chance.choice((0, 0, 0, 1, 2))):
            arguments.insert(chance.randint(0, len(arguments)), Scalar("string"))
        if not batch.target.attribute and "<" not in str(signature) and chance.random() < 0.2:
            arguments.append(Scalar("link"))
        signatures.append(replace(signature, arguments=tuple(arguments)))
    return replace(batch, signatures=signatures)


def main() -> int:
    parser = make_parser(__doc__, 250)
    parser.add_argument("--c-types", action="store_true", help="with unions, bit-fields and more")
    options = parser.parse_args()

    def c_groups(target: Target) -> tuple[Batch, list[Batch]]:
        drawn = generate_c(target, target.vectors, options.seed, options.count)
        return HeaderBatch(target, [each for each in drawn if each.named is None]), []

    def groups(target: Target) -> tuple[Batch, list[Batch]]:
        if target.variant == "vectorcall":  # LLVM has no rule for these, so firabi gives no place.
            extra = tuple(name for name in target.extra if name not in QUAD + X87)
            target = replace(target, extra=extra)
        palette = target.palette(target.vectors)
        fixed = fixed_batch(target, palette, options.seed, options.count)
        count = 0 if target.triple.startswith(BUFFERED) else options.count
        return with_fortran_arguments(fixed, options.seed), variadic_batches(
            target, palette, options.seed, count
        )

    targets = choose(options.target, [target for target in TARGETS if target.llc is not None])
    is_pinned = all(
        getattr(options, name) == parser.get_default(name) for name in ("seed", "count")
    )
    return not check_targets(
        targets,
        c_groups if options.c_types else groups,
        lambda batch: differences(options.bin, batch),
        SET_ASIDE if is_pinned and not options.c_types else None,
    )


if __name__ == "__main__":
    sys.exit(main())
