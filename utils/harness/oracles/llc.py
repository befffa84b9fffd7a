"""Has llc select the instructions of LLVM functions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from harness.oracles.mir import Function, read_functions
from harness.targets import Target
from harness.tools import ToolError, llvm, run

_OPTIONS = (
    "-O1",
    "-stop-after=finalize-isel",
    "-simplify-mir",
    "-disable-symbolication",
    "-disable-constant-hoisting",  # It would hide the probes' addresses from memory operands.
)


def ask_llc(target: Target, functions: Sequence[str]) -> dict[int, Function]:
    """Leaves out the functions on which llc aborts."""
    if not functions:
        return {}
    command = [str(llvm("llc")), f"-mtriple={target.llvm_triple}", *(target.llc or ()), *_OPTIONS]
    try:
        return read_functions(target.triple, run(command, "\n".join(functions)))
    except ToolError as error:
        if not re.search("PLEASE submit a bug report|non-trivial scalar-to-vector", str(error)):
            raise
        half = len(functions) // 2
        return ask_llc(target, functions[:half]) | ask_llc(target, functions[half:]) if half else {}
