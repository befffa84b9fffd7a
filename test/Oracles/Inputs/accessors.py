"""Builds prototypes from the accessors alone, as a front end would, and compares them with clang's.

firabi's own printer reads a plan's fields directly, so the other oracles do not reach these.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

from harness.library import Core
from harness.oracles.clang import Clang
from harness.oracles.llvm_ir import read_parameter
from harness.signatures import generate, parse_lines
from harness.targets import TARGETS
from harness.tools import choose, llvm, run

SCALARS = "i ptr half bfloat float double x86_fp80 fp128 ppc_fp128".split()
ATTRIBUTES = "signext zeroext noext inreg nest".split()
PASSINGS = {3: "byval", 4: "byref", 5: "sret"}
ADDRESS, ARRAY, NO_SIZE = 1, 7, 2**64 - 1
tools = Path(sys.argv[1]).resolve()
seen = set()


def members(api, whole):
    return [api.firabiTypeGetMember(whole, i) for i in range(api.firabiTypeGetNumMembers(whole))]


def plain_type(api, whole):
    """An LLVM type of just the same fields. The generator here draws no vector in a record."""
    parts = [plain_type(api, each) for each in members(api, whole)]
    if not parts:
        scalar = SCALARS[api.firabiTypeGetScalar(whole)]
        return scalar + str(8 * api.firabiTypeGetSize(whole)) * (scalar == "i")
    if api.firabiTypeGetKind(whole) == ARRAY:
        return f"[{len(parts)} x {parts[0]}]"
    if api.firabiTypeIsPacked(whole):
        seen.add("packed")
        return f"<{{ {', '.join(parts)} }}>"
    return f"{{ {', '.join(parts)} }}"


def piece_type(api, value, piece):
    shape, count = api.firabiPieceGetShape(piece), api.firabiPieceGetCount(piece)
    seen.add(f"shape {shape}")
    if aggregate := api.firabiPieceGetAggregate(piece):
        assert shape == 3
        return plain_type(api, aggregate)
    element = SCALARS[api.firabiPieceGetScalar(piece)]
    element += str(api.firabiPieceGetScalarBits(piece)) * (element == "i")
    if lanes := api.firabiPieceGetLanes(piece):
        element = f"<{lanes} x {element}>"
    if api.firabiPieceGetRole(piece) == ADDRESS and (
        space := api.firabiValueGetAddressSpace(value)
    ):
        element += f" addrspace({space})"
    return (element, f"[{count} x {element}]", f"{{ {', '.join([element] * count)} }}")[shape]


def parameter(api, value, piece):
    words = [piece_type(api, value, piece)]
    flags = api.firabiPieceGetAttributes(piece)
    words += [name for bit, name in enumerate(ATTRIBUTES) if flags >> bit & 1]
    if alignment := api.firabiPieceGetStackAlignment(piece):
        words.append(f"alignstack({alignment})")
    passing = PASSINGS.get(api.firabiValueGetPassing(value))
    if passing and api.firabiPieceGetRole(piece) == ADDRESS:
        words.append(f"{passing}({plain_type(api, api.firabiValueGetType(value))})")
        words.append(f"align {api.firabiValueGetAlignment(value)}")
    seen.update(re.findall(r"[a-z]+| x ", " ".join(words)))
    return read_parameter(" ".join(words))


def parameters(api, plan):
    values = [
        api.firabiPlanGetArgument(plan, i) for i in range(api.firabiPlanGetNumArguments(plan))
    ]
    if api.firabiValueGetPassing(result := api.firabiPlanGetResult(plan)) == 5:
        values.append(result)
    pieces = [
        (api.firabiPieceGetIndex(piece), parameter(api, value, piece))
        for value in values
        for i in range(api.firabiValueGetNumPieces(value))
        for piece in [api.firabiValueGetPiece(value, i)]
    ]
    return tuple(each for _, each in sorted(pieces))


def data_layout(target):
    options = [f"--target={target.triple}", *target.clang, "-S", "-emit-llvm", "-xc", "-", "-o-"]
    return re.search(r'target datalayout = "(.*)"', run([llvm("clang"), *options]))[1]


def llvm_sizes(layout, types):
    lines = [f'target datalayout = "{layout}"']
    lines += [
        f"@size{i} = global i64 ptrtoint (ptr getelementptr ({each}, ptr null, i32 1) to i64)"
        for i, each in enumerate(types)
    ]
    folded = run([llvm("opt"), "-passes=globalopt", "-S"], "\n".join(lines))
    return [int(size) for size in re.findall(r"global i64 (\d+)", folded)]


def check(target):
    core, layout = Core.of(tools, target), data_layout(target)
    api = core.api
    assert api.firabiTargetIsBigEndian(core.target) == layout.startswith("E")
    signatures = generate(target.name, target.plain_palette(), 60)
    signatures += parse_lines("packed {i8, i64, i64, i64}, {f32, f32}, {f64, i32} -> void")
    if target.variant == "kernel":
        signatures = [replace(each, result=None) for each in signatures]
    expected = Clang(target, signatures).prototypes
    for number, signature in enumerate(signatures):
        plan = core.plan(signature)
        own = parameters(api, plan)
        assert own == expected[number].parameters, (target.name, str(signature), own)
        api.firabiPlanDestroy(plan)
    types = [made for _, made in core.types.values() if api.firabiTypeGetLLVMSize(made) != NO_SIZE]
    assert len(types) > 100
    sizes = llvm_sizes(layout, [plain_type(api, each) for each in types])
    assert sizes == [api.firabiTypeGetLLVMSize(each) for each in types], target.name
    core.close()


names = "arc x86_64-linux-gnu i686-linux-gnu:regparm3 aarch64-linux-gnu s390x-linux-gnu"
names += " mips64el-linux-gnuabi64 sparc64-linux-gnu amdgcn-amd-amdhsa amdgcn-amd-amdhsa:kernel"
for each in choose(names.split(), TARGETS):
    check(each)

# An accessor that always gave 0 must not get by.
wanted = {*(f"shape {n}" for n in range(4)), *ATTRIBUTES[:4], *PASSINGS.values(), " x "}
wanted |= {"packed", "alignstack", "addrspace", "half", "double", "fp"}
assert wanted <= seen, wanted - seen
