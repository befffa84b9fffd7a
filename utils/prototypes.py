#!/usr/bin/env python3
"""Compares firabi's LLVM prototypes with clang's for the equivalent C."""

import re
import sys
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path

from harness.generators.c_types import generate_c, generate_cxx
from harness.library import Core
from harness.oracles.clang import Clang
from harness.oracles.llvm_ir import Prototype, read_prototypes
from harness.runners.explain import (
    Batch,
    Findings,
    HeaderBatch,
    check_targets,
    fixed_batch,
    variadic_batches,
)
from harness.targets import TARGETS, Target
from harness.tools import ToolError, choose, llvm, make_parser, run

VECTOR_SIZES = (2, 4, 8, 8, 16, 16, 16, 32, 64)
# Of the default 1,000, those with a record that flang lays out otherwise than C does.
REFUSED = {
    "x86_64-apple-macos": 72,
    "x86_64-pc-windows-msvc": 29,
    "i686-pc-windows-msvc": 34,
    "aarch64-linux-gnu": 56,
    "arm64-apple-macos": 64,
    "aarch64-pc-windows-msvc": 93,
    "armv7-linux-gnueabihf": 65,
    "armv7-linux-gnueabi": 60,
    "powerpc64-ibm-aix": 14,
    "powerpc-ibm-aix": 17,
    "s390x-linux-gnu": 57,
    "s390x-linux-gnu:vector": 65,
    "amdgcn-amd-amdhsa": 45,
}
# Of the default 1,000 with C's types, those with a union of which clang would drop bytes.
LOSSY_UNIONS = {"amdgcn-amd-amdhsa": 11, "nvptx64-nvidia-cuda": 17}
# The same, of those that are read from a header. On x86-64, firabi passes those bytes too.
LOSSY_UNIONS_IN_HEADERS = {
    "x86_64-linux-gnu": 1,
    "x86_64-linux-gnu:avx": 1,
    "x86_64-apple-macos": 1,
    "amdgcn-amd-amdhsa": 6,
    "nvptx64-nvidia-cuda": 10,
}
# Of the default 1,000 with C++'s classes, those on which clang and GCC disagree.
DISPUTED_CLASSES = {
    "powerpc64le-linux-gnu": 26,
    "powerpc64-linux-gnu": 22,
    "powerpc64-linux-gnu:elfv2": 25,
    "powerpc64-linux-musl": 34,
}
WIDENINGS = {("i64", part) for part in ("i8", "i16", "i32")}
WIDENINGS |= {
    ("double", part) for part in ("half", "bfloat", "float", "<2 x half>", "<2 x bfloat>")
}
LOSSY = "whose padding is another's data"


def ask_clang(batch: Batch) -> dict[int, Prototype]:
    signatures = [replace(each, named=batch.named) for each in batch.signatures]
    return Clang(batch.target, signatures).prototypes


def c_differences(tools: Path, batch: Batch, language: str = "c") -> Findings:
    """Through the C API: prototypes, and the layout of every record in them."""
    clang, core = Clang(batch.target, batch.signatures, language), Core.of(tools, batch.target)
    wrong = [
        f"{each}\n  clang:  {theirs}\n  firabi: {own}"
        for each, theirs in clang.layouts.items()
        if (own := core.layout(each)) != theirs
    ]
    lines, refused = [], set()
    for i, signature in enumerate(batch.signatures):
        try:
            lines.append(core.declaration(f"f{i}", signature))
        except ToolError as error:
            if LOSSY not in str(error) and "has two rules" not in str(error):
                raise
            refused.add(i)
    core.close()
    ours = read_prototypes("\n".join(lines), "declare")
    theirs = clang.prototypes
    if language == "c++":
        # clang spells out the tail padding of a class. The layouts above settle the rest.
        ours, theirs = (
            {i: p.without_pointees() for i, p in each.items()} for each in (ours, theirs)
        )
    return Findings(wrong or compare(batch, ours, theirs, refused), len(refused))


def only_widens(ours: Prototype, theirs: Prototype) -> bool:
    """Whether they differ only in that firabi has a whole eightbyte where clang has a part."""
    own, other = (re.split(r"[(,{}]", str(each).rstrip(")")) for each in (ours, theirs))
    changes = {(a.strip(), b.strip()) for a, b in zip(own, other, strict=False) if a != b}
    return len(own) == len(other) and bool(changes) and changes <= WIDENINGS


def header_differences(tools: Path, batch: Batch) -> Findings:
    """Through firabi explain, with all the signatures and their records in one header."""
    try:
        output, errors = batch.explain(tools, "llvm"), ""
    except ToolError as error:
        if not error.output:
            raise
        output, errors = error.output, error.errors
    reasons = {int(i): why for i, why in re.findall(r"cannot explain f(\d+): (.*)", errors)}
    refused = {i for i, why in reasons.items() if LOSSY in why}
    ours = read_prototypes(output, "declare")
    theirs = Clang(batch.target, batch.signatures).prototypes
    if batch.target.triple.startswith("x86_64") and "windows" not in batch.target.triple:
        unions = (i for i in ours if "union" in str(batch.signatures[i]))
        refused |= {i for i in unions if only_widens(ours[i], theirs[i])}
    found: dict[int, object] = {**reasons, **ours}
    return Findings(compare(batch, found, theirs, refused), len(refused))


def lower(tools: Path, batch: Batch) -> tuple[str, set[int]]:
    """The pass's output, and the signatures that it refuses for their layout."""
    options = [f"--target={batch.target.triple}", *batch.target.firabi, "--stand-in"]
    command: list[str | Path] = [tools / "firabi-opt", *options]
    try:
        return run(command, batch.declarations()), set()
    except ToolError as error:
        refused = set(re.findall(r"@f(\d+): .* lays this type out differently", error.errors))
    lines = batch.declarations().splitlines()
    kept = [line for line in lines if not refused & set(re.findall(r"@f(\d+)", line))]
    return run(command, "\n".join(kept)), set(map(int, refused))


def pass_differences(tools: Path, batch: Batch) -> Findings:
    """What reaches LLVM by way of firabi-opt and flang's own conversion."""
    lowered, refused = lower(tools, batch)
    standin = re.findall(r'llvm.target_triple = "(.*?)"', lowered)[0]
    converter = [str(llvm("tco")), f"--target={standin}", "--disable-target-rewrite"]
    ours = read_prototypes(run([*converter, "--disable-external-name-interop"], lowered), "declare")
    # MLIR has no noext, whose absence means the same to the back end.
    theirs = {i: str(each).replace(" noext", "") for i, each in ask_clang(batch).items()}
    found = compare(batch, {i: str(each) for i, each in ours.items()}, theirs, refused)
    return Findings(found, len(refused))


def differences(tools: Path, batch: Batch) -> list[str]:
    return compare(
        batch, read_prototypes(batch.explain(tools, "llvm"), "declare"), ask_clang(batch)
    )


def compare(
    batch: Batch,
    ours: Mapping[int, object],
    theirs: Mapping[int, object],
    refused: Container[int] = (),
) -> list[str]:
    return [
        f"{signature}\n  clang:  {theirs[i]}\n  firabi: {ours[i]}"
        for i, signature in enumerate(batch.signatures)
        if i not in refused and ours[i] != theirs[i]
    ]


def main() -> int:
    parser = make_parser(__doc__, 1000)
    parser.add_argument("--through-pass", action="store_true", help="ask the pass, not the plan")
    parser.add_argument("--c-types", action="store_true", help="with unions, bit-fields and more")
    parser.add_argument("--headers", action="store_true", help="the same, read from a header")
    parser.add_argument("--cxx", action="store_true", help="with va_list, and C++'s classes")
    options = parser.parse_args()
    if options.cxx:
        return not check_targets(
            # clang has no C++ for the Intel MCU.
            choose(options.target, [target for target in TARGETS if "iamcu" not in target.triple]),
            lambda target: (Batch(target, generate_cxx(target, options.seed, options.count)), []),
            lambda batch: c_differences(options.bin, batch, "c++"),
            DISPUTED_CLASSES if (options.seed, options.count) == ("1", 1000) else None,
        )
    if options.headers:
        asked = (VECTOR_SIZES, options.seed, options.count)
        return not check_targets(
            choose(options.target, TARGETS),
            lambda target: (HeaderBatch(target, generate_c(target, *asked, for_header=True)), []),
            lambda batch: header_differences(options.bin, batch),
            LOSSY_UNIONS_IN_HEADERS if (options.seed, options.count) == ("1", 1000) else None,
        )
    if options.c_types:
        return not check_targets(
            choose(options.target, TARGETS),
            lambda target: (
                Batch(target, generate_c(target, VECTOR_SIZES, options.seed, options.count)),
                [],
            ),
            lambda batch: c_differences(options.bin, batch),
            LOSSY_UNIONS if (options.seed, options.count) == ("1", 1000) else None,
        )
    if options.through_pass:
        targets = choose(options.target, [target for target in TARGETS if not target.attribute])
        return not check_targets(
            targets,
            lambda target: (
                fixed_batch(target, target.palette(VECTOR_SIZES), options.seed, options.count),
                [],
            ),
            lambda batch: pass_differences(options.bin, batch),
            REFUSED if (options.seed, options.count) == ("1", 1000) else None,
        )

    def groups(target: Target) -> tuple[Batch, list[Batch]]:
        drawn = (
            target,
            target.palette(VECTOR_SIZES),
            options.seed,
            options.count,
        )
        return fixed_batch(*drawn), variadic_batches(*drawn)

    targets = choose(options.target, TARGETS)
    return not check_targets(targets, groups, lambda batch: differences(options.bin, batch))


if __name__ == "__main__":
    sys.exit(main())
