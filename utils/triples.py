#!/usr/bin/env python3
"""Crosses every architecture with every system, environment and ABI-changing feature.

For each, firabi must give clang's prototypes, data layout and C types, or refuse. It may not
refuse what flang compiles.
"""

import argparse
import ctypes
import functools
import re
import sys
from collections import Counter
from pathlib import Path

from harness.generators.configurations import Configuration, configurations
from harness.generators.emitted_programs import llvm_call
from harness.generators.spelling import CSpeller
from harness.library import Core, load
from harness.oracles.llvm_ir import read_prototypes
from harness.signatures import parse_lines
from harness.targets import Target
from harness.tools import ROOT, ToolError, in_parallel, llvm, run

C_TYPES = {
    **{name: name for name in ("char", "long", "long long", "double", "long double")},
    **{f"{name}_t": f"__{name.upper()}_TYPE__" for name in ("wchar", "size", "intmax")},
}
# One for each rule on which two systems or features of some architecture differ.
SIGNATURES = parse_lines("""i8, u16, i32, u32, bool, char, i64, ptr -> i16
    {}, {i8}, {i8, i8, i8}, {i32, i32}, {ptr}, {ptr, ptr}, {ptr, f32} -> {i16, i16}
    {f32}, {f64}, {f32, f32}, {f64, f64}, {f32, i32}, {i32, f64} -> {f32}
    c32, c64, {[3 x f32]}, {[5 x i64]}, {i8, i64} -> {f64}
    <2 x i8>, <4 x i8>, <2 x i32>, <2 x f32>, <4 x f32>, <8 x f32>, <16 x f32> -> <4 x f32>
    {<4 x f32>}, {<8 x f32>}, {<16 x f32>}, {i8, <2 x f32>} -> <2 x f32>
    f32, f64 -> c32
    packed{i8, i32} -> c64
    -> {i32, f32}
    -> {i8, i8, i8}
    -> {ptr}
    -> {}
    -> {f64, f64}
    -> <4 x i8>
    c_long_double, {c_long_double}, {c_long_double, c_long_double} -> c_long_double
    c_long_double_complex -> c_long_double_complex
    union{c_long_double, i32}, struct{f32, unnamed i32:0, f32}, struct aligned 16{i64} -> void
    struct{i8, unnamed i32:0, i8}, struct{i8:3, i32:3, i8}, struct{i8:1, aligned 4 i8:1} -> void
    {f32}, {f64}, {f32, f32}, {f64, f64}, {f32, i32}, {i32, f64}, ... -> {f32}
    c32, c64, {[3 x f32]}, {[5 x i64]}, {i8, i64}, ... -> {f64}""")
# flang compiles for these, but no such platform exists, and clang has no sound rules for them.
UNSOUND = r"(aarch64|arm64ec).*_ilp32|powerpc64le.*-(aix|lv2)|powerpc.*(?<!windows)-coff"
UNSOUND += r"|x86_64.*-(windows|win32|mingw32|cygwin).*x32"


def make_source() -> str:
    speller = CSpeller(Target(""))
    lines = [
        f"{speller.prototype(f'f{i}', each)}; void *p{i} = f{i};"
        for i, each in enumerate(SIGNATURES)
    ]
    facts = [f"sizeof({c}), _Alignof({c}), ({c})-1 < 0" for c in C_TYPES.values()]
    return "\n".join([*speller.definitions, *lines, f"int facts[] = {{{', '.join(facts)}}};"])


SOURCE = make_source()


def describe(core: Core) -> list[str]:
    api = core.api
    lines = [core.declaration(f"f{i}", each) for i, each in enumerate(SIGNATURES)]
    facts = [
        f"{name}: {api.firabiTypeGetSize(each)} {api.firabiTypeGetAlignment(each)} "
        f"{int(api.firabiTypeIsSigned(each) or 'double' in name)}"
        for name, each in zip(C_TYPES, map(core.c_type, C_TYPES), strict=True)
    ]
    layout = api.firabiTargetGetDataLayout(core.target).decode()
    return [layout, *facts, *prototypes_in("\n".join(lines))]


def emitter_faults(tools: Path, core: Core, clangs: str, configuration: Configuration) -> list[str]:
    """The emitter keeps the triple's platform, and asks for no feature that clang leaves off."""
    api, context = load(tools, "firabi-llvm"), llvm_call("ContextCreate")
    module = llvm_call("ModuleCreateWithNameInContext", "", context)
    api.firabiLLVMPrepareModule(module, core.target)
    own = ctypes.string_at(llvm_call("GetTarget", module)).decode()
    llvm_call("ContextDispose", context)
    given, _, features = as_the_driver_says(configuration)
    normal = ctypes.string_at(llvm_call("NormalizeTargetTriple", given)).decode()
    faults = [f"the module is for {own}"] * (own != normal and "-" in given)
    theirs = ",".join(re.findall(r'"target-features"="(.*?)"', clangs)).split(",")
    added = set(api.firabiLLVMGetFeatures(core.target).decode().split(",")) - {
        "",
        *features.split(","),
    }
    return faults + [
        f"clang lacks {each}" for each in sorted(added) if each[0] == "+" and each not in theirs
    ]


def prototypes_in(module: str) -> list[str]:
    """On Arm, clang names the convention wherever the triple does not imply it."""
    found = sorted(read_prototypes(module, "declare").items())
    return [re.sub(r"^arm_aapcs\w*cc ", "", str(each)) for _, each in found]


def describe_module(module: str) -> list[str]:
    numbers = re.findall(r"i32 (\d+)", re.findall(r"@facts = .*", module)[0])
    facts = [f"{name}: {' '.join(numbers[3 * i : 3 * i + 3])}" for i, name in enumerate(C_TYPES)]
    return [*re.findall(r'datalayout = "(.*)"', module), *facts, *prototypes_in(module)]


@functools.cache
def as_the_driver_says(configuration: Configuration) -> tuple[str, str, str]:
    """The triple, ABI and features that a front end gets for these flags."""
    if not configuration.flags:
        return configuration.triple, "", ""
    command = ["sh", "-c", '"$@" 2>&1', "-", str(llvm("clang")), "-###", "-c", "-xc", "/dev/null"]
    job = run([*command, f"--target={configuration.triple}", *configuration.flags.split()])
    abi = re.findall(r"-mabi=(\S+)|$", configuration.flags)[0]
    features = re.findall(r'"-target-feature" "(.*?)"', job)
    return re.findall(r'"-triple" "(.*?)"', job)[0], abi, ",".join(features)


def flang_compiles(options: list[str]) -> bool:
    try:
        run([llvm("flang"), *options, "-xf95", "-c", "-", "-o", "/dev/null"], "subroutine s\nend\n")
    except ToolError:
        return False
    return True


def judge(tools: Path, configuration: Configuration) -> tuple[str, list[str]]:
    """A verdict, and what is wrong."""
    options = [f"--target={configuration.triple}", *configuration.flags.split()]
    # The triple alone does not give clang the MCU's soft float.
    options += ["-miamcu"] * bool(re.match("i686.*elfiamcu", configuration.triple))
    try:
        clang: list[str | Path] = [llvm("clang"), *options, "-w", "-nogpulib", "-nostdinc"]
        module = run([*clang, "-S", "-emit-llvm", "-xc", "-", "-o-"], SOURCE)
    except ToolError:
        module = ""
    try:
        core = Core(tools, *as_the_driver_says(configuration))
    except ToolError as refusal:
        if module and not re.match(UNSOUND, configuration.triple) and flang_compiles(options):
            return "wrong", [f"flang compiles it, but: {refusal}"]
        return "refused" if module else "rejected by clang", []
    ours = describe(core) if module else []
    faults = emitter_faults(tools, core, module, configuration) if module else []
    core.close()
    if not module:
        return "rejected by clang", []
    pairs = zip(describe_module(module), ours, strict=True)
    wrong = [
        f"clang:  {theirs}\n    firabi: {own}" for theirs, own in pairs if theirs != own
    ] + faults
    return "wrong" if wrong else "the same as clang", wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument(
        "--everything", action="store_true", help="each system with each environment"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth triple")
    parser.add_argument("--match", default="", metavar="REGEX", help="take only these")
    options = parser.parse_args()
    chosen = [
        each
        for n, each in enumerate(configurations(options.everything))
        if (each.flags or n % options.every == 0) and re.search(options.match, str(each))
    ]
    counts = Counter[str]()
    faults: dict[str, list[str]] = {}
    verdicts = in_parallel(lambda each: judge(options.bin.resolve(), each), chosen)
    for each, (verdict, wrong) in zip(chosen, verdicts, strict=True):
        counts[verdict] += 1
        if wrong:
            faults.setdefault("\n    ".join(wrong[:3]), []).append(str(each))
    for fault, names in faults.items():
        print(
            f"{', '.join(names[:6])}{f' and {len(names) - 6} more' * (len(names) > 6)}\n    {fault}"
        )
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return bool(faults) or not chosen


if __name__ == "__main__":
    sys.exit(main())
