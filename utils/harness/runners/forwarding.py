"""Counts the machine instructions of functions that only pass their arguments on."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from harness.generators.c_types import generate_c
from harness.generators.emitted_programs import Module
from harness.generators.spelling import CSpeller
from harness.targets import Target
from harness.tools import llvm, run


def _count(module: str, target: Target) -> int:
    """Both sides get one optimiser and one processor, and no frame pointer."""
    module = re.sub(r"^(attributes #\d+ = ).*", r"\1{ nounwind }", module, flags=re.MULTILINE)
    optimised = run([llvm("opt"), "-O2", "-S", *(target.llc or ())], module)
    code = run([llvm("llc"), "-O2", *(target.llc or ())], optimised)
    return len(re.findall(r"^\t[a-z]", code, re.MULTILINE))


def forwarding_costs(tools: Path, target: Target, count: int) -> tuple[int, int]:
    """The emitter's total, and clang's."""
    signatures = [
        replace(each, named=None) for each in generate_c(target, target.vectors, "1", count)
    ]
    module, speller, lines = Module(tools, target), CSpeller(target), []
    for i, signature in enumerate(signatures):
        module.forward(f"f{i}", f"g{i}", signature)
        actuals = ", ".join(f"a{n + 1}" for n in range(len(signature.arguments)))
        lines.append(f"{speller.prototype(f'g{i}', signature)};")
        lines.append(f"{speller.prototype(f'f{i}', signature)} {{ return g{i}({actuals}); }}")
    options = [f"--target={target.triple}", *target.clang, "-w", "-O2", "-fno-pic", "-S"]
    options += ["-emit-llvm", "-Xclang", "-disable-llvm-passes", "-xc", "-", "-o-"]
    theirs = run([llvm("clang"), *options], "\n".join(speller.definitions + lines))
    # clang says that each function is in the program's own image.
    return _count(module.finish(), target), _count(theirs.replace("dso_local ", ""), target)
